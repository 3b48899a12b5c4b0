package main

import (
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"bfgp/internal/testkit"
)

// The first release stored these, with the commands below.
const (
	releasedJobs       = "testdata/released/v1/jobs"
	releasedSynth      = "bfgp synth fibonacci --dialect goto -l 7 -e h5,h3 --slurm 2 --job synth"
	releasedValidation = "bfgp validate some.pseudo gripper --sizes 1..5 --slurm 2 --job validate"
)

const (
	solvedValidation = "bfgp validate some.pseudo gripper --sizes 1..2 --job job"
	solvedSearch     = "bfgp synth fibonacci --json --dialect goto -l 7 -e h5,h3 --job job --slurm 2" // by shard 1
)

// mocked is a place where testdata/mockslurm stands before any real Slurm.
type mocked struct {
	place
	state string
}

func onMock(t *testing.T, hooks string, env ...string) mocked {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("the mock needs bash and GNU tools")
	}
	m := mocked{newPlace(t), t.TempDir()}
	m.env = append(env, "MOCK="+m.state, "PATH="+m.state+":"+os.Getenv("PATH"))
	for _, name := range []string{"sbatch", "squeue", "scancel"} {
		m.check(os.Symlink(testkit.Must(filepath.Abs("testdata/mockslurm/slurm")), filepath.Join(m.state, name)))
	}
	m.check(os.Mkdir(filepath.Join(m.state, "queue"), 0o700))
	m.hook(hooks)
	m.copyJobs()
	return m
}

func (m mocked) hook(hooks string) {
	m.check(os.WriteFile(filepath.Join(m.state, "hooks"), []byte(hooks), 0o600))
}

// read returns a file of the mock's state, or "".
func (m mocked) read(name string) string {
	text, _ := os.ReadFile(filepath.Join(m.state, name))
	return string(text)
}

// wantArrays checks the --array of every call of sbatch.
func (m mocked) wantArrays(want string) {
	m.Helper()
	var got []string
	for _, word := range strings.Fields(m.read("calls")) {
		if indices, found := strings.CutPrefix(word, "--array="); found {
			got = append(got, indices)
		}
	}
	if strings.Join(got, " ") != want {
		m.Errorf("submitted %q, want %q\n%s", got, want, m.read("log"))
	}
}

func (m mocked) wantBestSoFar(line string) {
	m.Helper()
	if r := m.synth(3, line); r.Status != "out of time" || r.Pseudo == "" {
		m.Errorf("got %+v", r)
	}
}

// bounded is a hook that ends a shard which overlooks its job's time limit.
const bounded = `task() { launch $call $index timeout 20 && state COMPLETED || state FAILED; }`

func TestAShardStopsBeforeItsJobDoes(t *testing.T) {
	m := onMock(t, "time_left=0:03; "+bounded)
	line := endless + " --slurm 1 --job job --sbatch=--time=1"
	m.wantBestSoFar(line)
	m.wantBestSoFar(line + " --sbatch=--mail-type=END")
	m.wantArrays("1")
	m.wantBestSoFar(line + " --sbatch=-t2")
	m.wantArrays("1 1")
}

func TestAValidationStopsBeforeItsJobDoes(t *testing.T) {
	m := onMock(t, "time_left=0:00; "+bounded)
	_, stderr := m.outputs(3, "bfgp validate some.pseudo gripper --sizes 1..20000 --slurm 1 -j 1")
	if !strings.Contains(stderr, "a shard stopped at the time limit of the Slurm job") {
		t.Error(stderr)
	}
	m.wantArrays("1")
}

// Generating a problem watches no context, so these shards have to be given up.
func TestAShardThatIsGivenUpStoresWhatItHas(t *testing.T) {
	m := onMock(t, "")
	stdout := m.run(3, "bfgp validate some.pseudo gripper --sizes 1..2,1000000 -j 1 --memory-limit 30MB --slurm 1 --json")
	if !strings.Contains(stdout, `"total":3,"solved":2`) {
		t.Error(stdout)
	}
	if r := m.synth(3, "bfgp synth gripper --sizes 1000000 --memory-limit 30MB --slurm 1 --json"); r.Status != "out of memory" {
		t.Errorf("got %+v", r)
	}
	m.wantArrays("1 1")
	if tasks := m.read("queue/1-1") + m.read("queue/2-1"); strings.Count(tasks, "COMPLETED") != 2 {
		t.Errorf("the driver would not wait for late results of\n%s", tasks)
	}
}

func TestATimeOutIsToldFromPreemption(t *testing.T) {
	m := onMock(t, `task() { if ((call == 1)); then signalled PREEMPTED; else signalled TIMEOUT; fi; }`)
	m.wantBestSoFar(endless + " --slurm 1")
	m.check(os.RemoveAll(filepath.Join(m.state, "queue"))) // Slurm forgets
	m.wantBestSoFar(endless + " --slurm 1")
	m.wantArrays("1 1")
}

func TestTheQueueIsSeenWhateverTheSettings(t *testing.T) {
	// Shard 1 finds the program at the tenth poll, while shard 2 runs on.
	const hooks = `task() { state RUNNING; }
		before_squeue() { if ((call == 10)); then launch 1 1; change 1-1 COMPLETED; fi; }`
	for name, c := range map[string]struct{ options, env string }{
		"--clusters":      {options: "--sbatch=--clusters=far"},
		"-M":              {options: "--sbatch=-Mfar", env: "SLURM_CLUSTERS=near"},
		"SBATCH_CLUSTERS": {env: "SBATCH_CLUSTERS=far"},
		"filters":         {env: "SQUEUE_STATES=PENDING SQUEUE_PARTITION=gpu SCANCEL_PARTITION=gpu"},
	} {
		t.Run(name, func(t *testing.T) {
			m := onMock(t, hooks, strings.Fields(c.env)...)
			m.run(0, solvedSearch+" "+c.options)
			m.wantArrays("1-2")
			if task := m.read("queue/1-2"); !strings.Contains(task, "CANCELLED") {
				t.Errorf("shard 2 is left as %s", task)
			}
		})
	}
}

func TestARefusedResubmissionSparesTheOtherShards(t *testing.T) {
	m := onMock(t, `task() { case $call-$index in 1-1) state RUNNING ;; 1-2) state NODE_FAIL ;; *) launch 1 1; run ;; esac; }
		before_sbatch() { ((call != 2)) || refuse "Batch job submission failed: Invalid qos specification"; }`)
	m.run(0, solvedValidation+" --slurm 2")
	m.wantArrays("1-2 2 2")
	if calls := m.read("calls"); strings.Contains(calls, "scancel") {
		t.Error(calls)
	}
}

func TestASlowCancellationOutlivesAnInterrupt(t *testing.T) {
	m := onMock(t, `task() { state RUNNING; }; before_scancel() { sleep 4; }`)
	driver := m.command(solvedSearch)
	m.check(driver.Start())
	m.await("the shards to be queued", func() bool { return m.read("queue/1-2") != "" })
	m.check(driver.Process.Signal(os.Interrupt))
	if err := driver.Wait(); driver.ProcessState.ExitCode() != int(exitInterrupted) {
		t.Errorf("the driver ended with %v", err)
	}
	m.await("the shards to be cancelled", func() bool { return strings.Contains(m.read("queue/1-2"), "CANCELLED") })
}

func TestAJobLargerThanAnArrayIsDivided(t *testing.T) {
	m := onMock(t, `before_sbatch() { [[ $indices != *3* ]] || refuse "Batch job submission failed: Invalid job array specification"; }`)
	const alone = "bfgp validate some.pseudo gripper --sizes 1..9"
	if got, want := m.run(1, alone+" --slurm 5"), m.run(1, alone); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	m.wantArrays("1-5 1-2 1-2 1")
}

func TestAThrottleReachesTheScheduler(t *testing.T) {
	m := onMock(t, "")
	m.run(0, solvedValidation+" --slurm 3%2")
	m.run(0, solvedValidation+" --slurm 3") // it is the same job
	m.wantArrays("1-3%2")
}

func TestNoModelKeyReachesSlurm(t *testing.T) {
	m := onMock(t, `before_sbatch() { echo "keys:$OPENAI_API_KEY$BFGP_MODEL_KEY" >"$MOCK/seen"; }`, "OPENAI_API_KEY=one", "BFGP_MODEL_KEY=two")
	m.run(0, solvedValidation+" --slurm 1")
	if seen := m.read("seen"); seen != "keys:\n" {
		t.Errorf("sbatch saw %q", seen)
	}
}

func TestAnOutageHasAStatusOfItsOwn(t *testing.T) {
	for hooks, status := range map[string]int{
		`before_squeue() { refuse "Unable to contact slurm controller (connect failure)"; }`:                 4,
		`before_sbatch() { refuse "Batch job submission failed: Socket timed out on send/recv operation"; }`: 4,
		`before_sbatch() { refuse "Batch job submission failed: Invalid partition name specified"; }`:        2,
		`task() { state PREEMPTED; }`:     4,
		`task() { state FAILED; }`:        2,
		`task() { state OUT_OF_MEMORY; }`: 2,
	} {
		t.Run("", func(t *testing.T) { onMock(t, hooks).run(status, solvedValidation+" --slurm 2") })
	}
}

func TestAnotherBuildsResultsAreNotReplayed(t *testing.T) {
	m := onMock(t, "")
	m.run(0, "cp "+testkit.Must(exec.LookPath("bfgp"))+" bfgp")
	const line = "./" + solvedValidation + " --slurm 2"
	m.run(0, line)
	m.run(0, line)
	m.wantArrays("1-2")
	m.run(0, "truncate --size=+1 bfgp")
	m.run(0, line)
	m.run(0, line)
	m.wantArrays("1-2 1-2")
}

// wantReleased runs the release's commands, and checks that their folders hold all that they held.
func (m mocked) wantReleased(options string) (stdouts [2]string) {
	m.Helper()
	stdouts = [2]string{m.run(0, releasedSynth+options), m.run(1, releasedValidation+options)}
	released := os.DirFS(releasedJobs)
	for _, name := range testkit.Must(fs.Glob(released, "*/*")) {
		if now, err := os.ReadFile(filepath.Join(m.dir, name)); err != nil || !bytes.Equal(now, testkit.Must(fs.ReadFile(released, name))) {
			m.Errorf("%s has changed: %s %v", name, now, err)
		}
	}
	return stdouts
}

func TestReleasedJobFoldersOpen(t *testing.T) {
	m := onMock(t, "")
	want := [2]string{m.run(0, "cat synth.out"), m.run(0, "cat validate.out")}
	if got := m.wantReleased(" --replay"); got != want {
		t.Errorf("with --replay:\n%s\nwant\n%s", got, want)
	}
	bare := m
	bare.env = []string{"PATH=" + t.TempDir()}
	if got := bare.wantReleased(""); got != want {
		t.Errorf("with no Slurm:\n%s\nwant\n%s", got, want)
	}
	if r := bare.synth(0, releasedSynth+" --json"); r.Evaluated != 147368+402963 || r.Tested != 20 || r.Listing == "" {
		t.Errorf("got %+v", r)
	}
	m.wantArrays("")

	m.wantReleased("")
	m.wantArrays("1-2 1-2")
	if got := m.wantReleased(" --replay"); got != want {
		t.Errorf("after this build has run them too:\n%s\nwant\n%s", got, want)
	}
}
