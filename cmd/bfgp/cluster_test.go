package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

// place is a folder in which a test runs commands.
type place struct {
	*testing.T
	dir string
}

// onSlurm skips the test except under scripts/with-slurm, so that it never
// submits to a cluster that other people use. The folder has an awkward name.
func onSlurm(t *testing.T) place {
	t.Helper()
	if os.Getenv("BFGP_TEST_SLURM") == "" {
		t.Skip("run it as: scripts/with-slurm go test ./cmd/bfgp -run Slurm")
	}
	p := place{t, filepath.Join(t.TempDir(), `it's 100%a $(x)`)}
	if err := os.Mkdir(p.dir, 0o700); err != nil {
		t.Fatal(err)
	}
	return p
}

func (p place) command(line string) *exec.Cmd {
	words := strings.Fields(line)
	cmd := exec.CommandContext(p.Context(), words[0], words[1:]...)
	cmd.Dir = p.dir
	return cmd
}

// run returns the stdout of a command that must end with the given status.
func (p place) run(status int, line string) string {
	p.Helper()
	var stderr bytes.Buffer
	cmd := p.command(line)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if cmd.ProcessState.ExitCode() != status {
		p.Fatalf("%s: %v, want status %d\n%s%s", line, err, status, out, &stderr)
	}
	return string(out)
}

// start runs a driver until all its shards are queued, and returns it with the job's name.
func (p place) start(line string) (*exec.Cmd, string) {
	p.Helper()
	cmd := p.command(line)
	stderr, err := cmd.StderrPipe()
	if err != nil || cmd.Start() != nil {
		p.Fatal(line, err)
	}
	first, _ := bufio.NewReader(stderr).ReadString('\n')
	name := regexp.MustCompile(`bfgp-[A-Z0-9]{12}`).FindString(first)
	p.await(name+" to be queued", func() bool { return len(p.queue(name, "%i")) == 8 })
	return cmd, name
}

func (p place) queue(name, format string) []string {
	return strings.Fields(p.run(0, "squeue --noheader --array --name="+name+" --format="+format))
}

func (p place) await(what string, done func() bool) {
	p.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.Fatal("gave up waiting for", what)
		}
	}
}

// disturb cancels one shard and waits for the driver to replace it. Then it kills
// the driver and cancels another. The shards are held meanwhile, so none can finish first.
func (p place) disturb(line string) {
	p.Helper()
	driver, name := p.start(line + " --sbatch=--hold")
	lost := p.queue(name, "%i")[2]
	p.run(0, "scancel "+lost)
	p.await("the lost shard to be submitted again", func() bool {
		ids := p.queue(name, "%i")
		return len(ids) == 8 && !strings.Contains(strings.Join(ids, " "), lost)
	})
	if err := driver.Process.Kill(); err != nil {
		p.Fatal(err)
	}
	_ = driver.Wait()
	p.run(0, "scancel "+p.queue(name, "%i")[0])
	p.run(0, "scontrol release "+strings.Join(p.queue(name, "%i"), ","))
}

func TestSlurmValidation(t *testing.T) {
	p := onSlurm(t)
	// It moves the first two balls only, so that there are failures to merge.
	const program = "var b = first ball\nrepeat:\n    find src, dest, g where at(b, src) and goal at(b, dest) and free(g)\n" +
		"    travel at_robby to src\n    pick(b, src, g)\n    travel at_robby to dest\nuntil not next b\n"
	if err := os.WriteFile(filepath.Join(p.dir, "some.pseudo"), []byte(program+"for held, r, g where carry(held, g) and at_robby(r):\n    drop(held, r, g)\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	const alone = "bfgp validate some.pseudo gripper --sizes 1..99 --shuffle"
	want := p.run(1, alone+" --plans alone --report alone.html")
	sharded := alone + " --plans sharded --report sharded.html --slurm 8"
	p.disturb(sharded)
	if got := p.run(1, sharded); got != want || !strings.Contains(got, "solved 2 of 99") {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	p.run(0, "cmp alone.html sharded.html")
	p.run(0, "diff -r alone sharded")
	if got, want := p.run(1, sharded+" --json"), p.run(1, alone+" --json"); got != want {
		t.Errorf("from the finished job folder:\n%s\nwant\n%s", got, want)
	}
}

func TestSlurmSearch(t *testing.T) {
	p := onSlurm(t)
	for options, status := range map[string]int{"fibonacci -l 7": 0, "gripper -l 7": 1} {
		alone := "bfgp synth --json --dialect goto -e h5,h3 " + options
		sharded := alone + " --slurm 8 -o found.prog"
		p.disturb(sharded)
		var got, want synthReport
		if json.Unmarshal([]byte(p.run(status, sharded)), &got) != nil || json.Unmarshal([]byte(p.run(status, alone)), &want) != nil || got.Status != want.Status {
			t.Errorf("%s: %q, want %q", options, got.Status, want.Status)
		}
	}
	p.run(0, "bfgp validate found.prog fibonacci")
}

func TestSlurmInterruptCancelsTheShards(t *testing.T) {
	p := onSlurm(t)
	driver, name := p.start("bfgp synth sieve_of_erathostenes --goal-blind --dialect goto -l 16 --memory-limit 200MB --slurm 8")
	p.await("a shard to run", func() bool { return strings.Contains(strings.Join(p.queue(name, "%T"), " "), "RUNNING") })
	if err := driver.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if err := driver.Wait(); driver.ProcessState.ExitCode() != int(exitInterrupted) {
		t.Errorf("the driver ended with %v", err)
	}
	p.await("the queue to empty", func() bool { return len(p.queue(name, "%i")) == 0 })
	if results, _ := filepath.Glob(filepath.Join(filepath.Dir(p.dir), "*", "bfgp-job-*", "shard-*.json")); len(results) > 0 {
		t.Errorf("cancelled shards left results: %v", results)
	}
}
