package export_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"go/format"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"bfgp/internal/testkit"
	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/ram/export"
	"bfgp/ram/pseudo"
	"bfgp/validate"
)

// toolchain builds and runs the planners of one language.
type toolchain struct {
	export.Language
	name, file, tool string
	flags            []string // to compile; nil for a script
}

var toolchains = []toolchain{
	{export.Python, "python", "planner.py", "python3", nil},
	{export.Go, "go", "planner.go", "go", []string{"build", "-gcflags=-N -l -dwarf=false", "-ldflags=-s -w", "-o", "planner"}},
	{export.CPP, "cpp", "planner.cpp", "g++", append(cppOptions(), "-o", "planner")},
}

func inEachLanguage(t *testing.T, test func(*testing.T, toolchain)) {
	for _, c := range toolchains {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			test(t, c)
		})
	}
}

type outcome struct {
	Status         int
	Stdout, Stderr []byte
}

// batch runs a script on many problems, without starting Python for each.
const batch = `
import base64, gc, io, json, sys
gc.set_threshold(100_000)
script, *problems = sys.argv[1:]
code, outcomes = compile(open(script, "rb").read(), script, "exec"), []
for problem in problems:
    out, err, status = io.BytesIO(), io.BytesIO(), 0
    sys.argv, sys.stdout = [script, problem], io.TextIOWrapper(out)
    sys.stderr = io.TextIOWrapper(err, errors="backslashreplace", write_through=True)
    try:
        exec(code, {"__name__": "__main__"})
    except SystemExit as exit:
        status = exit.code
    finally:
        texts = [base64.b64encode(stream.getvalue()).decode() for stream in (out, err)]
        sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
    outcomes.append(dict(Status=status, Stdout=texts[0], Stderr=texts[1]))
json.dump(outcomes, sys.stdout)
`

// run exports a tree and runs it on the text of each problem. A C++ planner takes
// seconds to build, so a test gives all its problems to one.
func (c toolchain) run(t *testing.T, tree *pseudo.Tree, problems []string) (outcomes []outcome) {
	t.Helper()
	if _, err := exec.LookPath(c.tool); err != nil {
		t.Skip(err)
	}
	dir, source := t.TempDir(), []byte(testkit.Must(export.Planner(tree, c.Language)))
	if c.Language == export.Go && !bytes.Equal(testkit.Must(format.Source(source)), source) {
		t.Error("gofmt would change the planner")
	}
	write := func(name string, data []byte) string {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o666); err != nil {
			t.Fatal(err)
		}
		return name
	}
	start := func(program string, args ...string) outcome {
		var stdout, stderr bytes.Buffer
		cmd := exec.CommandContext(t.Context(), program, args...)
		cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &stdout, &stderr
		if program == "go" {
			cmd.Env = append(os.Environ(), "GOGC=800") // the compiler then takes far less time
		}
		if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
			t.Fatal(err)
		}
		return outcome{cmd.ProcessState.ExitCode(), stdout.Bytes(), stderr.Bytes()}
	}
	var paths []string
	for i, text := range problems {
		paths = append(paths, write(fmt.Sprint(i, ".pddl"), []byte(text)))
	}
	// So that short plans too are printed by a second run.
	source = regexp.MustCompile(`(KEPT_PLAN|KeptPlan) = (2\*\*|1 << )20`).ReplaceAll(source, []byte("$1 = 16"))
	// And so that the searches of small problems too remember their failures, and sometimes forget them.
	source = regexp.MustCompile(`(FEW|Few) = 8`).ReplaceAll(source, []byte("$1 = 0"))
	source = regexp.MustCompile(`(?m)^(.*(MIN_BURDEN|MinBurden).* = )(2\*\*|1 << )16,(.*) 16`).ReplaceAll(source, []byte("${1}0,$4 1"))
	write(c.file, source)
	if c.flags == nil {
		all := start(c.tool, append([]string{"-S", "-c", batch, c.file}, paths...)...)
		if err := json.Unmarshal(all.Stdout, &outcomes); err != nil {
			t.Fatalf("%s", all.Stderr)
		}
		return outcomes
	}
	caller := "caller" + filepath.Ext(c.file)
	sources := []string{write(caller, testkit.Must(os.ReadFile("testdata/"+caller+".txt")))}
	if c.Language == export.Go { // in C++ the caller includes it
		sources = append(sources, c.file)
	} else {
		sources = append(sources, "-include", testkit.Must(precompiled()))
	}
	if built := start(c.tool, slices.Concat(c.flags, sources)...); built.Status != 0 {
		t.Fatalf("%.3000s", built.Stderr)
	}
	if len(paths) == 0 {
		return nil
	}
	planner := filepath.Join(dir, "planner")
	outcomes = start(planner, append([]string{"-texts"}, paths...)...).calls(t, len(paths))

	// The command, in a process of its own, must do as the function did in the last case of each kind.
	last := map[int]int{}
	for i, o := range outcomes {
		last[o.Status] = i
	}
	for _, i := range last {
		if got := start(planner, paths[i]); got.String() != outcomes[i].String() {
			t.Errorf("%.3000s\nthe command gives %.2000v\nand the function %.2000v", problems[i], got, outcomes[i])
		}
	}
	if i, solved := last[0]; solved {
		actions, _, _ := bytes.Cut(outcomes[i].Stdout, []byte("; cost"))
		if got := start(planner, "-actions", paths[i]); !bytes.Equal(got.Stdout, actions) {
			t.Errorf("the actions are %.2000v\nin the plan %.2000v", got, outcomes[i])
		}
	}
	return outcomes
}

// calls reads what a caller in testdata has printed. It gives all problems to one
// process, so whatever a call leaves behind shows in the next one's plan.
func (o outcome) calls(t *testing.T, count int) (outcomes []outcome) {
	t.Helper()
	for printed := bytes.NewBuffer(o.Stdout); len(outcomes) < count; {
		var call outcome
		var length int
		if _, err := fmt.Fscanf(printed, "%d %d\n", &call.Status, &length); err != nil {
			t.Fatalf("call %d ended the process with status %d\n%.3000s", len(outcomes), o.Status, o.Stderr)
		}
		if call.Status == 0 {
			call.Stdout = printed.Next(length)
		} else {
			call.Stderr = printed.Next(length)
		}
		outcomes = append(outcomes, call)
	}
	return outcomes
}

// checkedOnly is for a test of what compilers accept, whose plans the other two
// languages confirm. It has C++ checked but not built, and reports whether it did so.
func (c toolchain) checkedOnly(t *testing.T, tree *pseudo.Tree) bool {
	if c.Language != export.CPP {
		return false
	}
	c.flags = append([]string{"-fsyntax-only"}, c.flags...)
	c.run(t, tree, nil)
	return true
}

// reference is what "bfgp run" does. The plan is nil unless it solves the instance.
func reference(t *testing.T, p *ram.Program, in *pointers.Instance, maxSteps int64) (validate.Verdict, []byte) {
	t.Helper()
	result, plan, err := validate.Solve(t.Context(), p, in, validate.Options{MaxSteps: maxSteps})
	if err != nil {
		t.Fatal(err)
	}
	return result.Verdict, plan
}

// matches reports whether a planner printed the plan or, if that is nil, said that there is none.
func (o outcome) matches(plan []byte) bool {
	if plan == nil {
		return o.Status == 1 && len(o.Stdout) == 0 && bytes.HasPrefix(o.Stderr, []byte("no plan: "))
	}
	return o.Status == 0 && bytes.Equal(o.Stdout, plan) && len(o.Stderr) == 0
}

func (o outcome) String() string { return fmt.Sprintf("status %d\n%s%s", o.Status, o.Stdout, o.Stderr) }
