set -e
# Wait for the dialog.
classic wait "the Discard button" --screen --timeout 30
# Find it in the front window. If two things fit equally, this fails and nothing is clicked.
match=$(classic find "the Discard button" --screen --window front --unique)
point=${match%%$'\t'*}
# Click: classic never does.
xdotool mousemove "${point%,*}" "${point#*,}" click 1
# Verify.
classic wait "the Discard button" --screen --window Draft --gone --timeout 5
