# Compiles a Java submission, whatever its main class is named, and writes that name to the file
# main-class. `java -cp classes @main-class` then starts it.
compile() { find . -name '*.java' -exec javac -encoding UTF-8 -d classes {} +; }

mkdir -p classes
if ! log=$(compile 2>&1); then
  # javac wants a public class in a file of its own name, and says which name that is.
  name=$(printf '%s\n' "$log" | sed -n 's/^\.\/Main\.java:.* \([^ ]*\) is public, should be declared in .*/\1/p')
  if [ -z "$name" ] || [ -e "$name.java" ]; then
    printf '%s\n' "$log"
    exit 1
  fi
  mv Main.java "$name.java"
  compile || exit 1
fi

mains=$(find classes -name '*.class' -exec javap {} + | awk '
  /^[^ ].*\{$/ { for (i = NF - 1; i > 0; i--) if ($i ~ /^(class|interface)$/) name = $(i + 1); sub(/<.*/, "", name) }
  / void main\((java\.lang\.String(\[\]|\.\.\.))?\)/ { print name }' | sort -u)

if printf '%s\n' "$mains" | grep -qx Main; then
  echo Main > main-class
elif [ -z "$mains" ]; then
  echo "error: no class has a main method"
  exit 1
elif [ "$(printf '%s\n' "$mains" | wc -l)" -eq 1 ]; then
  printf '%s\n' "$mains" > main-class
else
  echo "error: several classes have a main method, so name the one to start Main:" $mains
  exit 1
fi
