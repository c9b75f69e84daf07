// For LD_PRELOAD. See probed.py for what it writes.
#include <FL/Fl.H>
#include <FL/Fl_Box.H>
#include <FL/Fl_Browser_.H>
#include <FL/Fl_Choice.H>
#include <FL/Fl_Counter.H>
#include <FL/Fl_Help_View.H>
#include <FL/Fl_Input_Choice.H>
#include <FL/Fl_Light_Button.H>
#include <FL/Fl_Menu_Bar.H>
#include <FL/Fl_Progress.H>
#include <FL/Fl_Round_Button.H>
#include <FL/Fl_Scrollbar.H>
#include <FL/Fl_Spinner.H>
#include <FL/Fl_Tabs.H>
#include <FL/Fl_Text_Display.H>
#include <FL/Fl_Value_Input.H>
#include <FL/Fl_Value_Output.H>
#include <FL/Fl_Window.H>
#include <FL/fl_draw.H>
#include <cstdio>
#include <regex>
#include <string>
#include <unistd.h>

template <class Kind> static Kind *as(Fl_Widget *widget) { return dynamic_cast<Kind *>(widget); }
struct Area { int x, y, w, h; };
static FILE *out;

// Without the marks of shortcuts and symbols.
static std::string plain(const char *label) {
    static const std::regex marks("&|@\\S+"), spaces("\\s+");
    return std::regex_replace(std::regex_replace(label ? label : "", marks, ""), spaces, " ");
}

static void say(int depth, const char *role, Fl_Widget *owner, Area area, std::string text = "", const char *value = "",
                bool enabled = true) {
    for (Fl_Window *window = owner->window(); window; window = window->window()) {
        area.x += window->x(), area.y += window->y();
    }
    fprintf(out, "%d\t%s\t%d\t%d\t%d\t%d\t%s\t%s\t%d\n", depth, role, area.x, area.y, area.w, area.h, text.c_str(), value,
            enabled && owner->active_r());
}

static const char *leaf_role(Fl_Widget *w) {
    if (as<Fl_Round_Button>(w)) return "AXRadioButton";
    if (as<Fl_Light_Button>(w)) return w->type() == FL_RADIO_BUTTON ? "AXRadioButton" : "AXCheckBox";
    if (as<Fl_Button>(w)) return "AXButton";
    if (as<Fl_Menu_>(w) || as<Fl_Input_Choice>(w)) return w->box() == FL_NO_BOX ? "AXGroup" : "AXPopUpButton";
    if (as<Fl_Spinner>(w) || as<Fl_Counter>(w)) return "AXIncrementor";
    if (auto input = as<Fl_Input_>(w)) {
        int type = input->input_type();
        return type == FL_MULTILINE_INPUT ? "AXTextArea" : type == FL_SECRET_INPUT ? "AXSecureTextField" : "AXTextField";
    }
    if (as<Fl_Value_Input>(w) || as<Fl_Value_Output>(w)) return "AXTextField";
    if (as<Fl_Text_Display>(w)) return "AXTextArea";
    if (as<Fl_Scrollbar>(w)) return "AXScrollBar";
    if (as<Fl_Valuator>(w)) return "AXSlider";
    if (as<Fl_Progress>(w)) return "AXProgressIndicator";
    if (typeid(*w) == typeid(Fl_Box)) return w->image() ? "AXImage" : "AXGroup";
    return !w->as_group() || as<Fl_Browser_>(w) || as<Fl_Help_View>(w) || !w->as_group()->children() ? "ignore" : nullptr;
}

// Where FLTK draws a label that is no control's title.
static void label(Fl_Widget *w, int depth) {
    Area a{0, 0, w->align() & FL_ALIGN_WRAP ? w->w() : 0, 0};
    if (plain(w->label()).size() < 1 || w->labeltype() == FL_NO_LABEL) return;
    w->measure_label(a.w, a.h);
    Fl_Align side = w->align();
    bool is_inside = side & FL_ALIGN_INSIDE || !(side & 15), is_beside = !is_inside && !(side & (FL_ALIGN_TOP | FL_ALIGN_BOTTOM));
    int left = is_beside ? -a.w - 3 : 3 * is_inside, right = is_beside ? w->w() + 3 : w->w() - a.w - 3 * is_inside;
    a.x = w->x() + (side & FL_ALIGN_LEFT ? left : side & FL_ALIGN_RIGHT ? right : (w->w() - a.w) / 2);
    a.y = w->y() + (side & FL_ALIGN_TOP ? -a.h * !is_inside : side & FL_ALIGN_BOTTOM ? w->h() - a.h * is_inside : (w->h() - a.h) / 2);
    say(depth, "AXStaticText", w, a, plain(w->label()));
}

static void menu_bar(Fl_Menu_Bar *bar, int depth) {
    say(depth, "AXMenuBar", bar, {bar->x(), bar->y(), bar->w(), bar->h()});
    int x = bar->x() + 3;
    for (const Fl_Menu_Item *item = bar->menu() ? bar->menu()->first() : nullptr; item && item->text; item = item->next()) {
        int width = item->measure(nullptr, bar) + 16;
        say(depth + 1, "AXMenuItem", bar, {x, bar->y(), width, bar->h()}, plain(item->text), "", item->active());
        x += width;
    }
}

static void tabs(Fl_Tabs *group, int depth) {
    int y = group->y() + 4, height = group->child(0)->y() - group->y();
    for (int x = group->x(), from = x; x < group->x() + group->w(); x++) {
        Fl_Widget *page = group->which(x, y);
        if (page == group->which(x + 1, y)) continue;
        if (page) say(depth, "AXRadioButton", group, {from, group->y(), x - from, height}, plain(page->label()), page->visible() ? "1" : "0");
        from = x + 1;
    }
}

static void widget(Fl_Widget *w, int depth) {
    if (!w->visible()) return;
    if (auto bar = as<Fl_Menu_Bar>(w)) return menu_bar(bar, depth);
    const char *role = leaf_role(w);
    Area area{w->x(), w->y(), w->w(), w->h()};
    bool is_inside = w->align() & FL_ALIGN_INSIDE || !(w->align() & 15);
    bool is_titled = is_inside && (as<Fl_Button>(w) || as<Fl_Menu_>(w));
    if (!is_titled && !as<Fl_Tabs>(w->parent()) && !w->as_window()) label(w, depth);
    std::string text = is_titled ? plain(w->label()) : "";
    if (auto choice = as<Fl_Choice>(w)) text = plain(choice->text());
    if (role && role == std::string("AXTextField") && as<Fl_Input_>(w)) text = plain(as<Fl_Input_>(w)->value());
    const char *value = !as<Fl_Light_Button>(w) ? "" : as<Fl_Button>(w)->value() ? "1" : "0";
    say(depth, role ? role : as<Fl_Tabs>(w) ? "AXTabGroup" : "AXGroup", w, area, text, value);
    if (role) return;
    if (auto group = as<Fl_Tabs>(w)) tabs(group, depth + 1);
    for (int n = 0; n < w->as_group()->children(); n++) widget(w->as_group()->child(n), depth + 1);
}

static void watch(void *) {
    Fl::repeat_timeout(0.1, watch);
    Fl_Window *front = Fl::focus() ? Fl::focus()->top_window() : Fl::first_window();
    if (!front || front->menu_window() || !access("/tmp/widgets.tsv", F_OK)) return;
    out = fopen("/tmp/widgets.part", "w");
    say(0, "AXWindow", front, {front->x(), front->y(), front->w(), front->h()});
    for (int n = 0; n < front->children(); n++) widget(front->child(n), 1);
    fclose(out);
    rename("/tmp/widgets.part", "/tmp/widgets.tsv");
}

__attribute__((constructor)) static void begin() { Fl::add_timeout(0.1, watch); }
