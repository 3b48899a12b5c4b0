package htn

import (
	"context"
	"flag"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"bfgp/internal/checker"
	"bfgp/internal/files/format"
	"bfgp/internal/testkit/benchdata"
	"bfgp/pointers"
)

var pandaPath = flag.String("panda", "", "a pandaPIparser binary, to compare the checker with")

// askPanda reads its words, because its exit status is 0 even for a missing plan.
// It is not decided if it crashes or runs out of time.
func askPanda(t *testing.T, domain, problem, plan string) (valid, decided bool) {
	t.Helper()
	file := filepath.Join(t.TempDir(), "plan")
	if err := os.WriteFile(file, []byte(plan), 0o600); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Second)
	defer cancel()
	cmd := exec.CommandContext(ctx, *pandaPath, "--no-colour", "--verify", domain, problem, file)
	said, err := cmd.Output()
	if cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return strings.Contains(string(said), "Plan verification result: true"), cmd.ProcessState.Exited()
}

// damage makes one change to the text of a plan. It may leave the plan valid.
func damage(rng *rand.Rand, in *pointers.Instance, plan string) string {
	var lines [][]string
	for line := range strings.Lines(plan) {
		lines = append(lines, strings.Fields(line))
	}
	i, j := 1+rng.IntN(len(lines)-2), 1+rng.IntN(len(lines)-2)
	line, other := lines[i], lines[j]
	arrow, isRoot := slices.Index(line, "->"), line[0] == "root"
	args, children := line[min(2, len(line)):], line[:0]
	if isRoot {
		args, children = nil, line[1:]
	} else if arrow > 0 {
		args, children = line[2:arrow], line[arrow+2:]
	}
	object := func() pointers.Object { return in.Objects[rng.IntN(len(in.Objects))] }
	switch kind := rng.IntN(9); {
	case kind == 0 && !isRoot: // with its mention, since panda never returns from a number that is missing
		lines = slices.Delete(lines, i, i+1)
		for k := range lines {
			lines[k] = slices.DeleteFunc(lines[k], func(word string) bool { return word == line[0] })
		}
	case kind == 1 && !isRoot && other[0] != "root" && (arrow > 0) == slices.Contains(other, "->"):
		lines[i], lines[j] = other, line
	case kind == 2 && len(args) > 0:
		args[rng.IntN(len(args))] = object().Name
	case kind == 3 && arrow > 0:
		line[arrow+1] = in.Domain.Methods[rng.IntN(len(in.Domain.Methods))].Name
	case kind == 4 && len(children) > 1:
		k := rng.IntN(len(children) - 1)
		children[k], children[k+1] = children[k+1], children[k]
	case kind == 5 && len(children) > 0:
		lines[i] = line[:len(line)-1]
	case kind == 6 && len(children) > 0 && other[0] != "root":
		children[rng.IntN(len(children))] = other[0]
	case kind >= 7: // everywhere, so that the tree may still fit and only a precondition or the goal fails
		from, to := object(), object()
		for _, words := range lines {
			for k := 2; k < len(words) && words[k] != "->" && from.Type == to.Type; k++ {
				if words[k] == from.Name {
					words[k] = to.Name
				}
			}
		}
	}
	var text strings.Builder
	for _, words := range lines {
		text.WriteString(strings.Join(words, " ") + "\n")
	}
	return text.String()
}

func TestVerdictsAgreeWithPanda(t *testing.T) {
	if *pandaPath == "" {
		t.Skip("no -panda binary is given")
	}
	const each = 40
	rng := rand.New(rand.NewPCG(3, 3))
	dirs, _ := filepath.Glob(filepath.Join(benchdata.Dir(t, "hddl"), "[A-Z]*"))
	var valid, invalid, undecided, lenient int
	// Panda passes a plan that leaves out the last subtasks of a method, if the rest applies.
	tooFew := regexp.MustCompile(`there should be \d+ subtasks, not \d+$`)
	for _, dir := range dirs {
		problem := problemsIn(dir)[2]
		in, domain := open(t, problem)
		plan := string(format.Decomposition(in, Solve(t.Context(), in).Plan))
		if passed, _ := askPanda(t, domain, problem, plan); !passed {
			t.Errorf("%s: the plan does not pass", problem)
		}
		seen := map[string]bool{plan: true}
		for tries := 0; len(seen) <= each && tries < 100*each; tries++ {
			damaged := damage(rng, in, plan)
			if seen[damaged] {
				continue
			}
			seen[damaged] = true
			_, _, err := checker.Text(t.Context(), in, "plan", damaged)
			switch passed, decided := askPanda(t, domain, problem, damaged); {
			case !decided:
				undecided++
				t.Logf("%s: panda gave no verdict, and the checker says: %v", filepath.Base(dir), err)
			case passed && err != nil && tooFew.MatchString(err.Error()):
				lenient++
			case passed != (err == nil):
				t.Errorf("%s: panda says %v, and the checker %v\n%s", problem, passed, err, damaged)
			case passed:
				valid++
			default:
				invalid++
			}
		}
	}
	if t.Logf("both pass %d and reject %d; panda alone passes %d that lack a subtask, and left %d undecided", valid, invalid, lenient, undecided); valid+invalid < 300 {
		t.Error("too few plans were compared")
	}
}
