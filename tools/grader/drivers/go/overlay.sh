# Go has no hooks for a driver, so the tests are built with a few changes to its library. This script
# writes the changed files, and the list of them that the compiler's option -overlay takes.
root=$(go env GOROOT)/src
mkdir -p .goldleaf

# os.Exit prints the stack of its caller.
sed 's/^func Exit(code int) {$/& if Getenv("GOLDLEAF_WHERE") == Args[0] { b := make([]byte, 1<<14); print("\\ngoldleaf-stopped\\n", string(b[:runtime.Stack(b, false)])) };/' "$root/os/proc.go" > .goldleaf/proc.txt
list="\"$root/os/proc.go\": \".goldleaf/proc.txt\""

# The package testing writes its log apart from all that is printed, and lists each test with its file.
for name in testing fuzz example run_example; do
  sed -E 's/w: +os\.Stdout/w: goldleafLog/
    s/fmt\.Printf\((.*"(%s)?(--- (PASS|FAIL)|=== RUN))/fmt.Fprintf(goldleafLog, \1/
    s/fmt\.Println\((test|example)\.Name\)/goldleafList(\1.Name, \1.F)/
    s/fmt\.Println\((fuzzTarget)\.Name\)/goldleafList(\1.Name, \1.Fn)/' "$root/testing/$name.go" > ".goldleaf/$name.txt"
  list="$list, \"$root/testing/$name.go\": \".goldleaf/$name.txt\""
done
cat >> .goldleaf/testing.txt << 'END'

type goldleafWriter struct{ file *os.File }

// A test may start its own program again, which must not write to the same log.
var goldleafLog = func() *goldleafWriter {
	file, _ := os.OpenFile(os.Getenv("GOLDLEAF_LOG"), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0666)
	os.Unsetenv("GOLDLEAF_LOG")
	return &goldleafWriter{file}
}()

// Each entry starts with the byte 22, which test2json also uses to tell Go's own lines from a test's text.
func (log *goldleafWriter) Write(entry []byte) (int, error) {
	if log.file == nil {
		return os.Stdout.Write(entry)
	}
	_, err := log.file.WriteString("\x16" + strings.ReplaceAll(string(entry), "\x16", ""))
	return len(entry), err
}

func goldleafList(name string, function interface{}) {
	start := reflect.ValueOf(function).Pointer()
	file, _ := runtime.FuncForPC(start).FileLine(start)
	fmt.Printf("\n\x16%s %s\n", name, file[strings.LastIndex(file, "/")+1:])
}
END
printf '{"Replace": {%s}}' "$list" > .goldleaf/overlay.json
