# Tk loads this in place of its own tk.tcl when TK_LIBRARY names this folder. See probed.py for what it writes.
set tk_library /usr/share/tcltk/tk$tk_version
source $tk_library/tk.tcl

namespace eval ::probe {
    variable roles {
        Button AXButton TButton AXButton Checkbutton AXCheckBox TCheckbutton AXCheckBox Radiobutton AXRadioButton
        TRadiobutton AXRadioButton Menubutton AXPopUpButton TMenubutton AXPopUpButton TCombobox AXPopUpButton
        ComboBox AXPopUpButton Combobox AXPopUpButton Entry AXTextField TEntry AXTextField Spinbox AXIncrementor
        TSpinbox AXIncrementor SpinBox AXIncrementor Text AXTextArea Scale AXSlider TScale AXSlider Scrollbar AXScrollBar
        TScrollbar AXScrollBar TProgressbar AXProgressIndicator Label AXStaticText TLabel AXStaticText
        Message AXStaticText Listbox AXList TNotebook AXTabGroup Treeview ignore Canvas ignore Table ignore
        TreeCtrl ignore Tablelist ignore
    }

    proc say {depth role box {text ""} {value ""} {enabled 1}} {
        lappend ::probe::lines [join [list $depth $role {*}$box [regsub -all {\s+} $text " "] $value $enabled] \t]
    }
    proc box {w} {list [winfo rootx $w] [winfo rooty $w] [winfo width $w] [winfo height $w]}
    proc within {w x y width height} {
        list [expr {[winfo rootx $w] + $x}] [expr {[winfo rooty $w] + $y}] $width $height
    }
    proc option {w name} {expr {[catch {$w cget $name} value] ? "" : $value}}

    # The extent of each part along the line of points that `at` makes of 0 to `length`.
    proc spans {length at} {
        set spans {}
        for {set place 0} {$place < $length} {incr place} {
            set part [apply $at $place]
            if {![string is integer -strict $part]} continue
            if {![dict exists $spans $part]} {dict set spans $part from $place}
            dict set spans $part to $place
        }
        dict map {part span} $spans {list [dict get $span from] [expr {[dict get $span to] - [dict get $span from] + 1}]}
    }

    proc entries {menu depth} {
        lassign [box $menu] - - width height
        set is_bar [expr {[$menu cget -type] eq "menubar"}]
        set at [list place "$menu index @[expr {$is_bar ? {$place,8} : {8,$place}}]"]
        say $depth [expr {$is_bar ? "AXMenuBar" : "AXMenu"}] [box $menu]
        dict for {index span} [spans [expr {$is_bar ? $width : $height}] $at] {
            if {[catch {$menu entrycget $index -label} text]} continue
            lassign $span from size
            set own [expr {$is_bar ? [list $from 1 $size [expr {$height - 2}]] : [list 1 $from [expr {$width - 2}] $size]}]
            say [expr {$depth + 1}] AXMenuItem [within $menu {*}$own] $text "" \
                [expr {[$menu entrycget $index -state] ne "disabled"}]
        }
    }

    proc leaf {w role depth} {
        set text [option $w -text]
        set value ""
        if {[option $w -image] ne "" || [option $w -bitmap] ne ""} {
            if {[option $w -compound] in {"" none image}} {set text ""}
            if {$role eq "AXStaticText" && $text eq ""} {set role AXImage}
        }
        if {$role eq "AXStaticText" && [string trim $text] eq ""} return
        if {$role in {AXTextField AXIncrementor} || [winfo class $w] eq "TCombobox"} {catch {set text [$w get]}}
        if {$role eq "AXTextField" && [option $w -show] ne ""} {lassign {AXSecureTextField ""} role text}
        if {$role eq "AXPopUpButton" && [winfo class $w] eq "Menubutton" && ![$w cget -indicatoron]} {
            set role [expr {[$w cget -relief] eq "flat" && $text ne "" ? "AXMenuItem" : "AXButton"}]
        }
        if {$role in {AXCheckBox AXRadioButton}} {
            set value 0
            set on [option $w [expr {$role eq "AXCheckBox" ? "-onvalue" : "-value"}]]
            catch {set value [expr {[set ::[$w cget -variable]] eq $on}]}
            if {[option $w -indicatoron] eq "0" || [option $w -style] eq "Toolbutton"} {lassign {AXButton ""} role value}
        }
        set enabled [expr {[option $w -state] ne "disabled" || $role eq "AXTextArea"}]
        catch {set enabled [$w instate !disabled]}
        say $depth $role [box $w] $text $value $enabled
    }

    proc widget {w depth} {
        if {![winfo viewable $w]} return
        set class [winfo class $w]
        if {$class eq "Menu"} {
            if {[$w cget -type] eq "menubar"} {entries $w $depth}
            return
        }
        if {[winfo toplevel $w] eq $w} return
        set role [expr {[dict exists $::probe::roles $class] ? [dict get $::probe::roles $class] : "AXGroup"}]
        if {$role ni {AXGroup AXList AXTabGroup ignore}} {return [leaf $w $role $depth]}
        # A canvas that holds widgets is there to scroll them.
        if {$class eq "Canvas" && [llength [winfo children $w]] >= [llength [$w find all]]} {set role AXGroup}
        say $depth $role [box $w]
        incr depth
        if {$class eq "Listbox"} {
            for {set index [$w nearest 0]} {$index >= 0 && [set place [$w bbox $index]] ne ""} {incr index} {
                say $depth AXStaticText [within $w {*}$place] [$w get $index]
            }
        } elseif {$class eq "TNotebook"} {
            dict for {index span} [spans [winfo width $w] [list place "$w identify tab \$place 12"]] {
                lassign $span x width
                lassign [dict get [spans 60 [list place "$w identify tab [expr {$x + $width / 2}] \$place"]] $index] y height
                say $depth AXRadioButton [within $w $x $y $width $height] [$w tab $index -text] \
                    [expr {$index == [$w index current]}]
            }
        }
        foreach child [winfo children $w] {widget $child $depth}
    }

    proc open_menus {w} {
        if {[winfo class $w] eq "Menu" && [winfo viewable $w] && [$w cget -type] ne "menubar"} {entries $w 0}
        foreach child [winfo children $w] {open_menus $child}
    }

    proc answer {} {
        set top [lindex [lmap w [wm stackorder .] {if {[wm overrideredirect $w]} continue; set w}] end]
        set window [box $top]
        foreach bar [winfo children $top] {
            if {[winfo class $bar] eq "Menu" && [winfo viewable $bar] && [$bar cget -type] eq "menubar"} {
                lset window 1 [winfo rooty $bar]
                lset window 3 [expr {[winfo height $top] + [winfo height $bar]}]
            }
        }
        set ::probe::lines {}
        say 0 AXWindow $window
        foreach child [winfo children $top] {widget $child 1}
        open_menus .
        set file [open /tmp/widgets.part w]
        fconfigure $file -encoding utf-8
        puts $file [join $::probe::lines \n]
        close $file
        file rename -force /tmp/widgets.part /tmp/widgets.tsv
    }

    proc watch {} {
        after 100 ::probe::watch
        if {![file exists /tmp/widgets.tsv] && [llength [wm stackorder .]] && [catch answer]} {puts stderr $::errorInfo}
    }

    catch {package require ttk::theme::$::env(PROBE_THEME)}
    catch {ttk::style theme use $::env(PROBE_THEME)}
    after 100 ::probe::watch
}
