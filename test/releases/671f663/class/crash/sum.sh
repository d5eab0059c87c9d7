[ -f "$1" ] || exit 3
read -r label
total=0 count=0
while read -r n; do
  [ "$n" != 13 ] || kill -SEGV $$
  total=$((total + n)) count=$((count + 1))
done <"$1"
echo "${label:-Total} is $total"
echo "$count" >count.txt
