// A playlist's settings, in FLTK. It prints what is done to it.
#include <FL/Fl.H>
#include <FL/Fl_Button.H>
#include <FL/Fl_Check_Button.H>
#include <FL/Fl_Input.H>
#include <FL/Fl_Menu_Bar.H>
#include <FL/Fl_Window.H>
#include <cstdio>
#include <initializer_list>

int main() {
    setvbuf(stdout, nullptr, _IOLBF, 0);
    Fl_Window window(420, 220, "Playlist");
    Fl_Menu_Bar bar(0, 0, 420, 28);
    for (const char* item : {"Tracks/Import", "Tracks/Shuffle", "Tracks/Export", "Help/About"})
        bar.add(item, 0, [](Fl_Widget* menu, void*) { printf("menu %s\n", static_cast<Fl_Menu_Bar*>(menu)->text()); });
    Fl_Input title(90, 56, 260, 28, "Title:");
    Fl_Check_Button repeat(90, 104, 200, 24, "Repeat forever");
    repeat.callback([](Fl_Widget* box, void*) { printf("repeat %d\n", static_cast<Fl_Button*>(box)->value()); });
    Fl_Button save(260, 164, 90, 30, "Save");
    save.callback([](Fl_Widget*, void* field) { printf("saved %s\n", static_cast<Fl_Input*>(field)->value()); }, &title);
    window.show();
    return Fl::run();
}
