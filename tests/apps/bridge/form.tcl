# It prints what is done to it, and every Down that reaches it.
fconfigure stdout -buffering line
wm title . "Order form"
. configure -padx 20 -pady 16
lassign {{} 0} name wrap
grid [label .l -text "Customer:"] [entry .name -textvariable name -width 24 -background white] -sticky w -pady 8
grid [label .p -text "Password:"] [entry .word -width 24 -background white -show \u2022] -sticky w -pady 8
grid x [checkbutton .wrap -text "Gift wrap" -variable wrap -command {puts "wrap $wrap"}] -sticky w -pady 8
button .send -text Send -command {puts "sent $name"; .status configure -text "The order is on its way"}
button .drop -text Discard -command {puts [tk_messageBox -title Confirm -type yesno -message "Throw this order away?"]}
grid .send .drop -sticky w -pady 8
grid [label .status -text "Nothing has been sent so far."] - -sticky w -pady 8
bind . <Down> {puts down}
tkwait visibility .send
puts ready
