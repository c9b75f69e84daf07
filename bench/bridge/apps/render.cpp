// A renderer's settings, in Dear ImGui. It prints what is done to it.
#include <GLFW/glfw3.h>
#include <cstdio>
#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl2.h>

int main() {
    setvbuf(stdout, nullptr, _IOLBF, 0);
    glfwInit();
    GLFWwindow* window = glfwCreateWindow(420, 220, "Render", nullptr, nullptr);
    glfwMakeContextCurrent(window);
    ImGui::CreateContext();
    ImGui_ImplGlfw_InitForOpenGL(window, true);
    ImGui_ImplOpenGL2_Init();
    char scene[64] = "";
    bool shadows = false, fog = true;
    while (!glfwWindowShouldClose(window)) {
        glfwWaitEventsTimeout(0.04);
        ImGui_ImplOpenGL2_NewFrame();
        ImGui_ImplGlfw_NewFrame();
        ImGui::NewFrame();
        ImGui::SetNextWindowPos({0, 0});
        ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
        ImGui::Begin("Render", nullptr, ImGuiWindowFlags_NoDecoration);
        ImGui::InputText("Scene", scene, sizeof scene);
        if (ImGui::Checkbox("Soft shadows", &shadows)) printf("shadows %d\n", shadows);
        if (ImGui::Checkbox("Distant fog", &fog)) printf("fog %d\n", fog);
        if (ImGui::Button("Start")) printf("started %s\n", scene);
        ImGui::End();
        ImGui::Render();
        glClear(GL_COLOR_BUFFER_BIT);
        ImGui_ImplOpenGL2_RenderDrawData(ImGui::GetDrawData());
        glfwSwapBuffers(window);
    }
}
