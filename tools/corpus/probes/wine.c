/* `rundll32 wine.dll,watch` hooks every program, since only its own thread can ask a control about its parts.
   See probed.py for what it writes. */
#define UNICODE
#include <windows.h>
#include <commctrl.h>
#include <stdio.h>

#define ANSWER L"Z:\\tmp\\widgets.tsv"
#define DRAFT L"Z:\\tmp\\widgets.part"
#define LONGEST 256
#define MN_GETHMENU 0x01E1

static FILE *out;

/* The box is in the client area of `owner`, or on the screen if that is NULL. */
static void say(int depth, const char *role, HWND owner, RECT box, const WCHAR *text, const char *value, BOOL enabled) {
    char said[4 * LONGEST] = "";
    MapWindowPoints(owner, NULL, (POINT *)&box, 2);
    WideCharToMultiByte(CP_UTF8, 0, text, -1, said, sizeof said, NULL, NULL);
    fprintf(out, "%d\t%s\t%ld\t%ld\t%ld\t%ld\t", depth, role, box.left, box.top, box.right - box.left, box.bottom - box.top);
    for (char *c = said; *c && *c != '\t'; c++) {
        if (*c != '&') fputc(*c == '\n' || *c == '\r' ? ' ' : *c, out);
    }
    fprintf(out, "\t%s\t%d\n", value, enabled != 0);
}

static void entries(HWND window, HMENU menu, int depth) {
    for (int n = 0; n < GetMenuItemCount(menu); n++) {
        WCHAR text[LONGEST] = L"";
        RECT box;
        if (GetMenuString(menu, n, text, LONGEST, MF_BYPOSITION) && GetMenuItemRect(window, menu, n, &box)) {
            say(depth, "AXMenuItem", NULL, box, text, "", !(GetMenuState(menu, n, MF_BYPOSITION) & (MF_GRAYED | MF_DISABLED)));
        }
    }
}

static const char *role_of(const WCHAR *class, LONG style, BOOL has_text) {
    static const struct { const WCHAR *class; const char *role; } ROLES[] = {
        {L"ComboBox", "AXPopUpButton"}, {L"ComboBoxEx32", "AXPopUpButton"}, {L"ScrollBar", "AXScrollBar"},
        {L"msctls_trackbar32", "AXSlider"}, {L"msctls_progress32", "AXProgressIndicator"}, {L"SysLink", "AXLink"},
        {L"ToolbarWindow32", "AXToolbar"}, {L"SysTabControl32", "AXTabGroup"}, {L"#32770", "AXGroup"},
        {L"ReBarWindow32", "AXGroup"}, {L"SysHeader32", "AXGroup"}, {L"MDIClient", "AXGroup"},
    };
    int kind = style & BS_TYPEMASK;
    if (!lstrcmpi(class, L"Button")) {
        if (kind == BS_GROUPBOX) return "AXGroup";
        if (kind == BS_RADIOBUTTON || kind == BS_AUTORADIOBUTTON) return "AXRadioButton";
        return kind >= BS_CHECKBOX && kind <= BS_AUTO3STATE ? "AXCheckBox" : "AXButton";
    }
    if (!lstrcmpi(class, L"Edit")) return style & ES_MULTILINE ? "AXTextArea" : style & ES_PASSWORD ? "AXSecureTextField" : "AXTextField";
    if (!lstrcmpi(class, L"Static")) {
        return (style & SS_TYPEMASK) == SS_ICON || (style & SS_TYPEMASK) == SS_BITMAP ? "AXImage" : has_text ? "AXStaticText" : "AXGroup";
    }
    for (size_t n = 0; n < ARRAYSIZE(ROLES); n++) {
        if (!lstrcmpi(class, ROLES[n].class)) return ROLES[n].role;
    }
    return "ignore";
}

static void parts(HWND w, const WCHAR *class, int depth) {
    WCHAR text[LONGEST];
    RECT box;
    TBBUTTON tool;
    for (int n = 0; !lstrcmpi(class, WC_TABCONTROL) && n < TabCtrl_GetItemCount(w); n++) {
        TCITEM tab = {.mask = TCIF_TEXT, .pszText = text, .cchTextMax = LONGEST};
        TabCtrl_GetItem(w, n, &tab), TabCtrl_GetItemRect(w, n, &box);
        say(depth, "AXRadioButton", w, box, text, n == TabCtrl_GetCurSel(w) ? "1" : "0", TRUE);
    }
    for (int n = 0; !lstrcmpi(class, TOOLBARCLASSNAME) && SendMessage(w, TB_GETBUTTON, n, (LPARAM)&tool); n++) {
        if (tool.fsStyle & BTNS_SEP || !SendMessage(w, TB_GETITEMRECT, n, (LPARAM)&box)) continue;
        say(depth, "AXButton", w, box, L"", "", tool.fsState & TBSTATE_ENABLED);
    }
}

static void widgets(HWND parent, int depth) {
    for (HWND w = GetWindow(parent, GW_CHILD); w; w = GetWindow(w, GW_HWNDNEXT)) {
        WCHAR class[LONGEST], text[LONGEST] = L"";
        RECT box;
        if (!IsWindowVisible(w)) continue;
        GetClassName(w, class, LONGEST), GetWindowText(w, text, LONGEST), GetWindowRect(w, &box);
        const char *role = role_of(class, GetWindowLong(w, GWL_STYLE), *text != 0), *value = "";
        if (!strcmp(role, "AXCheckBox") || !strcmp(role, "AXRadioButton")) value = SendMessage(w, BM_GETCHECK, 0, 0) ? "1" : "0";
        say(depth, role, NULL, box, strcmp(role, "AXImage") && strcmp(role, "AXTextArea") ? text : L"", value, IsWindowEnabled(w));
        parts(w, class, depth + 1);
        widgets(w, depth + 1);
    }
}

static void CALLBACK answer(HWND unused, UINT message, UINT_PTR timer, DWORD time) {
    HWND front = GetForegroundWindow(), popup = FindWindow(L"#32768", NULL);
    if (GetWindowThreadProcessId(front, NULL) != GetCurrentThreadId() || GetFileAttributes(ANSWER) != INVALID_FILE_ATTRIBUTES) return;
    RECT client, box;
    GetClientRect(front, &client);
    box = client;
    if (GetMenu(front)) box.top -= GetSystemMetrics(SM_CYMENU);
    out = _wfopen(DRAFT, L"wb");
    say(0, "AXWindow", front, box, L"", "", TRUE);
    say(1, "AXMenuBar", front, (RECT){0, box.top, box.right, 0}, L"", "", TRUE);
    entries(front, GetMenu(front), 2);
    if (!GetWindow(front, GW_CHILD)) say(1, "ignore", front, client, L"", "", TRUE);
    widgets(front, 1);
    if (popup && IsWindowVisible(popup) && GetWindowRect(popup, &box)) {
        say(0, "AXMenu", NULL, box, L"", "", TRUE);
        entries(popup, (HMENU)SendMessage(popup, MN_GETHMENU, 0, 0), 1);
    }
    fclose(out);
    MoveFile(DRAFT, ANSWER);
}

static LRESULT CALLBACK on_message(int code, WPARAM first, LPARAM second) {
    static __thread UINT_PTR timer;
    if (!timer) timer = SetTimer(NULL, 0, 100, answer);
    return CallNextHookEx(NULL, code, first, second);
}

__declspec(dllexport) void CALLBACK watch(HWND window, HINSTANCE instance, char *line, int show) {
    SetWindowsHookEx(WH_GETMESSAGE, on_message, GetModuleHandle(L"wine.dll"), 0);
    for (MSG message; GetMessage(&message, NULL, 0, 0);) DispatchMessage(&message);
}
