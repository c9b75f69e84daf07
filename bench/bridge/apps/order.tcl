# An order form. It prints what is done to it.
fconfigure stdout -buffering line
wm title . "Order form"
ttk::style theme use clam
menu .bar -tearoff 0
menu .bar.order -tearoff 0
.bar add cascade -label Order -menu .bar.order
foreach item {Print Archive Duplicate} {.bar.order add command -label $item -command [list puts "menu $item"]}
. configure -menu .bar
ttk::frame .f -padding 16
lassign {{} 0} name wrap
grid [ttk::label .f.l1 -text "Customer:"] [ttk::entry .f.name -textvariable name -width 28] -sticky w -padx 4 -pady 6
grid [ttk::label .f.l2 -text "Password:"] [ttk::entry .f.word -textvariable word -width 28 -show \u2022] -sticky w -padx 4 -pady 6
grid x [ttk::checkbutton .f.wrap -text "Gift wrap" -variable wrap -command {puts "wrap $wrap"}] -sticky w -padx 4 -pady 6
ttk::treeview .f.table -columns {Item Colour Amount} -show headings -height 4
foreach column {Item Colour Amount} {.f.table heading $column -text $column -anchor w; .f.table column $column -width 130}
foreach row {{Lamp Green 24.50} {Chair Walnut 89.00} {Carpet Grey 140.25} {Mirror Silver 35.75}} {.f.table insert {} end -values $row}
grid .f.table - -pady 10
ttk::button .f.send -text Send -command {puts "sent $name $wrap"; .f.status configure -text "The order is on its way"}
ttk::button .f.clear -text Discard -command {
    puts "answer [tk_messageBox -title Confirm -type yesno -message {Throw this order away?}]"
}
grid .f.send .f.clear -sticky w -padx 4 -pady 6
grid [ttk::label .f.status -text "Nothing has been sent"] - -sticky w -pady 6
pack .f
