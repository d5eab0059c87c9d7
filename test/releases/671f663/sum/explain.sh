echo "The numbers are:" $(cat "$1")
