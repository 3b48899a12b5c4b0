package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"bfgp/internal/testkit"
)

// endless is a search on one thread that finds no program in any time that a test has.
const endless = "bfgp synth sieve_of_erathostenes --json --goal-blind --dialect goto -l 16 -j 1 --memory-limit 400MB"

// place is a folder in which a test runs commands.
type place struct {
	*testing.T
	dir string
	env []string // beside the test's own
}

// onSlurm skips the test except under scripts/with-slurm, so that it never
// submits to a cluster that other people use.
func onSlurm(t *testing.T) place {
	t.Helper()
	if os.Getenv("BFGP_TEST_SLURM") == "" {
		t.Skip("run it as: scripts/with-slurm go test ./cmd/bfgp -run Slurm")
	}
	return newPlace(t)
}

// newPlace makes a folder with an awkward name.
func newPlace(t *testing.T) place {
	t.Helper()
	t.Parallel()
	p := place{T: t, dir: filepath.Join(t.TempDir(), `it's 100%a $(x)`)}
	p.check(os.Mkdir(p.dir, 0o700))
	return p
}

func (p place) check(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p place) command(line string) *exec.Cmd {
	words := strings.Fields(line)
	cmd := exec.CommandContext(p.Context(), words[0], words[1:]...)
	cmd.Dir, cmd.Env = p.dir, append(os.Environ(), p.env...)
	return cmd
}

// run returns the stdout of a command that must end with the given status.
func (p place) run(status int, line string) string {
	p.Helper()
	stdout, _ := p.outputs(status, line)
	return stdout
}

func (p place) outputs(status int, line string) (string, string) {
	p.Helper()
	var stderr bytes.Buffer
	cmd := p.command(line)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if cmd.ProcessState.ExitCode() != status {
		p.Fatalf("%s: %v, want status %d\n%s%s", line, err, status, out, &stderr)
	}
	return string(out), stderr.String()
}

func (p place) synth(status int, line string) (report synthReport) {
	p.Helper()
	p.check(json.Unmarshal([]byte(p.run(status, line)), &report))
	return report
}

// copyJobs brings in the job folders of the first release, with the program and outputs that go with them.
func (p place) copyJobs() { p.check(os.CopyFS(p.dir, os.DirFS(releasedJobs))) }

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
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(100 * time.Millisecond) {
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
	// Slurm keeps no record of a waiting task that was never set apart from its array, and the driver would await its result.
	p.run(0, "scontrol update Comment=apart JobId="+lost)
	p.run(0, "scancel "+lost)
	p.await("the lost shard to be submitted again", func() bool {
		ids := p.queue(name, "%i")
		return len(ids) == 8 && !slices.Contains(ids, lost)
	})
	if err := driver.Process.Kill(); err != nil {
		p.Fatal(err)
	}
	_ = driver.Wait()
	p.run(0, "scancel "+p.queue(name, "%i")[0])
	p.run(0, "scontrol release "+strings.Join(p.queue(name, "%i"), ","))
}

// spy puts a script before the real sbatch, which it finds as $sbatch. It returns a count of the calls.
func (p *place) spy(script string) (calls func() int) {
	bin := p.TempDir()
	p.env = []string{"PATH=" + bin + ":" + os.Getenv("PATH"), "SPY=" + bin, "sbatch=" + testkit.Must(exec.LookPath("sbatch"))}
	p.check(os.WriteFile(filepath.Join(bin, "sbatch"), []byte("#!/bin/sh\necho >>\"$SPY/calls\"\n"+script), 0o700))
	return func() int { return len(testkit.Must(os.ReadFile(filepath.Join(bin, "calls")))) }
}

// It takes most of a minute, which is Slurm's shortest limit.
func TestSlurmTimeLimitKeepsTheBestProgram(t *testing.T) {
	p := onSlurm(t)
	calls := p.spy(`exec "$sbatch" "$@"`)
	const line = endless + " --slurm 1 --sbatch=--time=1 --job job"
	first := p.synth(3, line)
	if first.Status != "out of time" || first.Pseudo == "" || first.Evaluated == 0 {
		t.Errorf("got %+v", first)
	}
	if log := p.run(0, "cat job/shard-1.log"); log != "" {
		t.Errorf("the shard did not stop by itself:\n%s", log)
	}
	if again := p.synth(3, line); again.Pseudo != first.Pseudo || calls() != 1 {
		t.Errorf("after %d submissions:\n%s\nwant\n%s", calls(), again.Pseudo, first.Pseudo)
	}
}

func TestSlurmWaitsForLateResults(t *testing.T) {
	p := onSlurm(t)
	p.copyJobs()
	// The shards store their results where the driver does not look.
	calls := p.spy(`mkdir -p hidden && cp -r bfgp-job-* hidden && sed 's|/bfgp-job-|/hidden&|' | "$sbatch" "$@"`)
	driver, name := p.start("bfgp validate some.pseudo gripper --sizes 1..2 --slurm 8 --sbatch=--hold")
	p.run(0, "scontrol release "+strings.Join(p.queue(name, "%i"), ","))
	p.await("the shards to end", func() bool { return len(p.queue(name, "%i")) == 0 })
	time.Sleep(8 * time.Second)
	for _, hidden := range testkit.Must(fs.Glob(os.DirFS(p.dir), "hidden/*/shard-*.json")) {
		p.check(os.Rename(filepath.Join(p.dir, hidden), filepath.Join(p.dir, strings.TrimPrefix(hidden, "hidden"))))
	}
	if err := driver.Wait(); err != nil || calls() != 1 {
		t.Errorf("the driver ended with %v after %d submissions", err, calls())
	}
}

// The one-node Slurm takes indices up to 8.
func TestSlurmDividesALargeJob(t *testing.T) {
	p := onSlurm(t)
	p.copyJobs()
	p.env = []string{"SQUEUE_STATES=FAILED", "SQUEUE_PARTITION=other", "SBATCH_WAIT=1"}
	const alone = "bfgp validate some.pseudo gripper --sizes 1..30"
	if got, want := p.run(1, alone+" --slurm 11%6 --job job"), p.run(1, alone); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	p.run(0, "ls job/shard-5+1.log")
}

func TestSlurmValidation(t *testing.T) {
	p := onSlurm(t)
	p.copyJobs() // some.pseudo moves the first two balls only, so that there are failures to merge
	const alone = "bfgp validate some.pseudo gripper --sizes 1..99 --shuffle"
	want := p.run(1, alone+" --plans alone --report alone.html")
	sharded := alone + " --plans sharded --report sharded.html --slurm 8"
	p.disturb(sharded)
	if got := p.run(1, sharded); got != want || !strings.Contains(got, "solved 2 of 99") {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	p.run(0, "cmp alone.html sharded.html")
	p.run(0, "diff -r alone sharded")
	if got, want := p.run(1, sharded+" --json"), p.run(1, alone+" --json"); withoutSeconds(got) != withoutSeconds(want) {
		t.Errorf("from the finished job folder:\n%s\nwant\n%s", got, want)
	}
}

func TestSlurmSearch(t *testing.T) {
	p := onSlurm(t)
	for options, status := range map[string]int{"fibonacci -l 7": 0, "gripper -l 7": 1} {
		alone := "bfgp synth --json --dialect goto -e h5,h3 " + options
		sharded := alone + " --slurm 8 -o found.prog"
		p.disturb(sharded)
		if got, want := p.synth(status, sharded), p.synth(status, alone); got.Status != want.Status {
			t.Errorf("%s: %q, want %q", options, got.Status, want.Status)
		}
	}
	p.run(0, "bfgp validate found.prog fibonacci")
}

func TestSlurmInterruptCancelsTheShards(t *testing.T) {
	p := onSlurm(t)
	driver, name := p.start(endless + " --slurm 8%2")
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
