package sandbox

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"bfgp/internal/testkit/sandboxtest"
)

func TestMain(m *testing.M) { sandboxtest.Main(m) }

// echo hands a string to the guest, and replies with its answer and the size of the environment.
var echo = &Kit{Main: `package main

import (
	"context"
	"fmt"
	"os"

	"bfgp/heuristic"
	"bfgp/internal/heuristic/sandbox/child"
)

func main() {
	child.Serve(func(_ context.Context, r *string) string { return fmt.Sprint(heuristic.New(*r), len(os.Environ())) })
}`}

func wantFault(t *testing.T, err error, kind Kind, detail string) {
	t.Helper()
	if fault, ok := errors.AsType[*Fault](err); !ok || fault.Kind != kind || !strings.Contains(fault.Detail, detail) {
		t.Errorf("got %v\nwant a heuristic that %s, with %q", err, kind, detail)
	}
}

func TestGuard(t *testing.T) {
	for code, want := range map[string]string{
		`import "os"`:                       `h.go:2:8: "os" may not be imported`,
		`import ("math"; n "net"; "sort")`:  `"net" may not`,
		"import /* c */ (\n. `os/exec`\n)":  "`os/exec` may not",
		`import ("math"); import _ "embed"`: `"embed" may not`,
		`import "unsafe"`:                   `"unsafe" may not`,
		`import "C"`:                        `"C" may not`,
		`import "fmt"`:                      `"fmt" may not`,
		`import "bfgp/watch"`:               `"bfgp/watch" may not`,
		"func f() { go f() }":               "goroutines",
		"//go:noinline\nfunc f() {}":        "directives",
		"// a comment\rimport \"os\"":       `h.go:3:8: "os" may not`,
		"//line other.go:1":                 "directives",
		"var x = /*line other.go:1:1*/ 1":   "directives",
		`var s = "open`:                     "not terminated",
		"var x = 1 \x00":                    "NUL",
		strings.Repeat(" ", maxSource):      "longer than",
	} {
		_, err := Compiler{}.Build(t.Context(), echo, "h.go", "package heuristic\n"+code)
		wantFault(t, err, Refused, want)
	}
	_, err := Compiler{}.Build(t.Context(), echo, "h.go", "package main")
	wantFault(t, err, Refused, "must be called heuristic")

	harmless := "package heuristic\nimport (\n\"math\" // not \"os\"\nb \"math/bits\")\n// go on, import \"os\"\nvar gone, s, r = `import \"os\"`, \"go \\\" //go:x\", '\"'"
	if err := echo.guard("h.go", harmless); err != nil {
		t.Error(err)
	}
}

func TestCompileErrorsNameTheFile(t *testing.T) {
	_, err := Compiler{}.Build(t.Context(), echo, "mine.go", "package heuristic\n\nfunc New(s string) string { return missing }")
	wantFault(t, err, Uncompiled, "mine.go:3:36: undefined: missing")
	_, err = Compiler{}.Build(t.Context(), echo, "mine.go", "package heuristic\n\nfunc Old() {}")
	wantFault(t, err, Uncompiled, "lacks a function New")
	_, err = Compiler{}.Build(t.Context(), echo, "mine.go", "Here is the code.")
	wantFault(t, err, Uncompiled, "mine.go:1:1")
}

const moody = `package heuristic

func deep(n int) int { return deep(n+1) + 1 }

func New(mood string) string {
	var hoard [][]byte
	switch mood {
	case "index":
		return mood[:len(hoard)+99]
	case "escape":
		panic("\x1b[2Jwiped")
	case "recurse":
		deep(0)
	case "loop":
		for {
			println("noise")
		}
	case "block":
		select {}
	case "hoard":
		for {
			hoard = append(hoard, make([]byte, 1<<20))
		}
	case "huge":
		return string(make([]byte, 1<<44+len(hoard)))
	}
	return mood + " "
}`

func TestFaultsComeBackAsErrors(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "made up for the test")
	p, err := Compiler{}.Build(t.Context(), echo, "moody.go", moody)
	if err != nil {
		t.Fatal(err)
	}
	if reply, err := Call[string](t.Context(), p, Limits{}, "calm"); reply != "calm 0" || err != nil {
		t.Errorf("got %q, %v; want the request back and an empty environment", reply, err)
	}
	for _, c := range []struct {
		mood   string
		limits Limits
		kind   Kind
		detail string
	}{
		{"index", Limits{}, Crashed, "out of range [:99] with length 5\n  at moody.go:9"},
		{"escape", Limits{}, Crashed, "panic: [2Jwiped"},
		{"recurse", Limits{}, Crashed, "stack overflow\n  at moody.go:3"},
		{"loop", Limits{Time: time.Millisecond}, Stuck, ""},
		{"block", Limits{Time: time.Millisecond}, Stuck, "moody.go:19"},
		{"hoard", Limits{Memory: 100e6}, OutOfMemory, ""},
		{"huge", Limits{Memory: 100e6}, OutOfMemory, ""},
	} {
		_, err := Call[string](t.Context(), p, c.limits, c.mood)
		wantFault(t, err, c.kind, c.detail)
	}

	ctx, cancel := context.WithTimeoutCause(t.Context(), 50*time.Millisecond, errors.New("enough"))
	defer cancel()
	if _, err := Call[string](ctx, p, Limits{}, "block"); !errors.Is(err, context.Cause(ctx)) {
		t.Errorf("after the context ended: %v", err)
	}

	t.Setenv("PATH", t.TempDir())
	if _, err := (Compiler{}).Build(t.Context(), echo, "again.go", moody); err != nil {
		t.Errorf("a cached program needs no toolchain: %v", err)
	}
	if _, err := (Compiler{}).Build(t.Context(), echo, "new.go", moody+"\n"); !errors.Is(err, ErrToolchain) {
		t.Errorf("with no toolchain: %v", err)
	}
}

func TestLimitsHoldBeforeMain(t *testing.T) {
	p, err := Compiler{}.Build(t.Context(), echo, "early.go", "package heuristic\n\nvar New = func() func(string) string {\n\tfor {\n\t}\n}()")
	if err != nil {
		t.Fatal(err)
	}
	_, err = Call[string](t.Context(), p, Limits{Time: time.Millisecond}, "")
	wantFault(t, err, Stuck, "at early.go:")
}
