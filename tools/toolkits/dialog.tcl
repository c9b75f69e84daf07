# Shows the dialog that a file describes, and prints its widgets. See __init__.py for both formats.
proc bgerror {message} {puts stderr $::errorInfo; exit 1}
set rows [lmap line [split [string trimright [read [open [lindex $argv 0]]] \n] \n] {split $line \t}]
lassign [lindex $rows 0] - theme size side
set ttk [expr {$theme eq "plain" ? "" : "ttk::"}]
if {$ttk ne ""} {
    if {$theme ni [ttk::style theme names]} {package require ttk::theme::$theme}
    ttk::style theme use $theme
}
foreach font {TkDefaultFont TkTextFont TkHeadingFont TkFixedFont} {font configure $font -size -$size}
set widgets {}
set count 0

proc add {role path {text ""} {value ""} {label ""}} {
    lappend ::widgets [list $role $path $text $value $label]
    return $path
}

proc say {role box {text ""} {value ""} {label ""} {focused 0}} {
    puts [join [list $role {*}$box $text $value $label $focused] \t]
}

proc box_of {path} {list [winfo rootx $path] [winfo rooty $path] [winfo width $path] [winfo height $path]}

proc within {path box} {
    lassign $box x y width height
    list [expr {[winfo rootx $path] + $x}] [expr {[winfo rooty $path] + $y}] $width $height
}

proc marks {kind path number titles} {
    ${::ttk}frame $path
    set ::state($path) [expr {$number % [llength $titles]}]
    set index 0
    foreach title $titles {
        if {$kind eq "checks"} {
            set ::state($path.$index) [expr {$number >> $index & 1}]
            add AXCheckBox [${::ttk}checkbutton $path.$index -text $title -variable ::state($path.$index)] $title \
                $::state($path.$index)
        } else {
            add AXRadioButton [${::ttk}radiobutton $path.$index -text $title -variable ::state($path) -value $index] \
                $title [expr {$::state($path) == $index}]
        }
        pack $path.$index -anchor w -padx {0 8} -side [expr {$number & 8 ? "left" : "top"}]
        incr index
    }
}

proc control {kind path number texts label} {
    set text [lindex $texts 0]
    set ::state($path) $text
    switch $kind {
        field {add AXTextField [${::ttk}entry $path -width $number -textvariable ::state($path)] $text "" $label}
        secret {add AXSecureTextField [${::ttk}entry $path -show * -textvariable ::state($path)] "" "" $label}
        spin {
            set ::state($path) $number
            add AXIncrementor [${::ttk}spinbox $path -width 6 -to 99 -textvariable ::state($path)] $number "" $label
        }
        choice - combo {
            if {$::ttk eq ""} {
                tk_optionMenu $path ::state($path) $text
            } else {
                ttk::combobox $path -textvariable ::state($path) -state [expr {$kind eq "choice" ? "readonly" : "normal"}]
            }
            add AXPopUpButton $path $text "" $label
        }
        checks - radios {marks $kind $path $number $texts}
        slider {
            add AXSlider [${::ttk}scale $path -orient horizontal -to 36 -length 180] "" "" $label
            if {$::ttk eq ""} {$path configure -showvalue 0}
            $path set $number
        }
        area {
            add AXTextArea [text $path -width 36 -height 4 -wrap word] $text "" $label
            $path insert end $text
        }
        list {
            add list [listbox $path -height 4 -exportselection 0]
            $path insert end {*}$texts
            $path selection set $number
        }
        table {
            add table [ttk::treeview $path -height 4 -columns {0 1} -show headings]
            foreach column {0 1} title {Name Size} {
                $path heading $column -text $title
                $path column $column -width 130
            }
            foreach text $texts {$path insert {} end -id $text -values [list $text "[string length $text] kB"]}
            $path selection set [list [lindex $texts $number]]
        }
    }
}

# The extent of the points in the top of a widget at which `identify` gives `wanted`.
proc extent {path identify wanted} {
    set xs {}
    set ys {}
    for {set y 0} {$y < 44} {incr y} {
        for {set x 0} {$x < [winfo width $path]} {incr x 2} {
            if {[apply [list {path x y} $identify] $path $x $y] eq $wanted} {lappend xs $x; lappend ys $y}
        }
    }
    set left [tcl::mathfunc::min {*}$xs]
    within $path [list $left [lindex $ys 0] [expr {[tcl::mathfunc::max {*}$xs] - $left + 2}] \
        [expr {[lindex $ys end] - [lindex $ys 0] + 1}]]
}

proc say_parts {role path} {
    if {$role eq "tabs"} {
        for {set index 0} {$index < [$path index end]} {incr index} {
            say AXRadioButton [extent $path {$path identify tab $x $y} $index] [$path tab $index -text] \
                [expr {$index == [$path index current]}]
        }
    } elseif {$role eq "list"} {
        for {set index 0} {$index < [$path size]} {incr index} {
            say AXStaticText [within $path [$path bbox $index]] [$path get $index]
        }
    } else {
        foreach column {0 1} {
            set identify {list [$path identify region $x $y] [$path identify column $x $y]}
            say AXButton [extent $path $identify [list heading #[expr {$column + 1}]]] [$path heading $column -text]
            foreach row [$path children {}] {
                say AXStaticText [within $path [$path bbox $row $column]] [$path set $row $column]
            }
        }
    }
}

pack [${ttk}frame .all] -fill both -expand 1
set page [${ttk}frame .all.page]
foreach row [lrange $rows 1 end] {
    set texts [lassign $row kind label number]
    set path $page.[incr count]
    if {$kind eq "tabs"} {
        add tabs [ttk::notebook .all.tabs]
        foreach title $texts {.all.tabs add [${ttk}frame .all.tabs.[incr count]] -text $title}
        .all.tabs select $number
        pack .all.tabs -padx 8 -pady 8
        set page [.all.tabs select]
    } elseif {$kind eq "buttons"} {
        if {$page eq ".all.page"} {pack $page -padx 8 -pady 8}
        foreach title $texts {
            pack [add AXButton [${ttk}button .all.[incr count] -text $title] $title] -side right -padx 6 -pady 8
        }
    } else {
        set line ""
        if {$label ne ""} {
            add AXStaticText [${ttk}label ${path}label -text $label] $label
            set line [llength [lmap widget $widgets {if {[string match AX* [lindex $widget 0]]} list continue}]]
            grid ${path}label -row $count -column 0 -padx 6 -sticky [expr {$side eq "right" ? "e" : "w"}]
            if {$side eq "above"} {incr count}
        }
        control $kind $path $number $texts $line
        grid $path -row $count -column [expr {$side ne "above"}] -sticky w -padx 6 -pady 4
    }
}
wm geometry . +0+0
update
set controls [lsearch -all -inline -regexp -index 0 $widgets {^AX(?!Static)}]
set chosen [lindex $controls [expr {$number % [llength $controls]}] 1]
focus -force $chosen
if {$ttk ne "" && $number % 2 && [winfo class $chosen] ne "Text"} {$chosen state active} ;# as under the pointer
update
say AXWindow [box_of .]
foreach widget [lsearch -all -inline -index 0 $widgets AX*] {
    lassign $widget role path text value label
    say $role [box_of $path] $text $value $label [expr {[focus] eq $path}]
}
foreach widget [lsearch -all -inline -not -index 0 $widgets AX*] {say_parts {*}[lrange $widget 0 1]}
after 80 {puts ""; flush stdout}
