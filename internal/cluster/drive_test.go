package cluster

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"bfgp/internal/limits/outage"
	"bfgp/internal/testkit"
)

// score is a shard's result. 100 is enough.
type score int

func (s score) Beats(other score) bool { return s > other }

// site is a job on a machine whose only programs are stand-ins for Slurm's. Each
// logs its arguments, and fails with the text of NAME.error if that is not empty.
type site struct {
	*testing.T
	*Job
	bin   string
	start time.Time
}

// simulate runs a test on a clock that skips every wait, so that it can use the real ones.
func simulate(t *testing.T, shards int, test func(site)) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-ins are shell scripts")
	}
	bin := t.TempDir()
	t.Setenv("PATH", bin)
	synctest.Test(t, func(t *testing.T) {
		s := site{t, testkit.Must(Open(t.TempDir(), Question{shards, "input"}, "build")), bin, time.Now()}
		for _, name := range []string{"sbatch", "squeue", "scancel"} {
			s.set(name, "#!/bin/sh\necho \"$*\" >>\"$0.calls\"\nread -r e <\"$0.error\"\n[ -z \"$e\" ] || { echo \"$e\" >&2; exit 1; }\n"+
				"while read -r line; do echo \"$line\"; done <\"$0.out\"\n")
			s.set(name+".error", "")
			s.set(name+".out", "")
		}
		test(s)
	})
}

func (s site) check(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s site) set(name, text string) {
	s.check(os.WriteFile(filepath.Join(s.bin, name), []byte(text), 0o700))
}

// queue makes squeue list lines of "INDEX JOB STATE".
func (s site) queue(lines ...string) {
	text := ""
	for _, line := range lines {
		text += s.Name + " " + line + "\n"
	}
	s.set("squeue.out", text)
}

func (s site) finish(shard int, result score) {
	s.check(Store(&Worker{s.Dir, shard}, Finished, &result))
}

// wantCalls checks the values that a program was given for an option.
func (s site) wantCalls(program, option, want string) {
	s.Helper()
	calls, _ := os.ReadFile(filepath.Join(s.bin, program+".calls"))
	var got []string
	for _, match := range regexp.MustCompile(option+`=(\S+)`).FindAllStringSubmatch(string(calls), -1) {
		got = append(got, strings.ReplaceAll(match[1], s.Name, "NAME"))
	}
	if strings.Join(got, " ") != want {
		s.Errorf("%s got %s %q, want %q", program, option, got, want)
	}
}

// drive calls between after each poll with the time so far.
func (s site) drive(ctx context.Context, c Command, between func(time.Duration)) ([]Outcome[score], error) {
	return Drive(ctx, s.Job, c, func(r *score) bool { return *r == 100 }, Watcher{Notice: func(string) {}, Progress: func(Progress) {
		if time.Since(s.start) > time.Hour {
			s.Fatal("the driver goes on for ever")
		}
		between(time.Since(s.start))
	}})
}

func TestASolvedJobNeedsNoSlurm(t *testing.T) {
	simulate(t, 2, func(s site) {
		s.check(os.RemoveAll(s.bin))
		if _, err := s.drive(s.Context(), Command{}, nil); !errors.Is(err, errNoSlurm) {
			s.Errorf("before the solution: %v", err)
		}
		s.finish(2, 100)
		if outcomes, err := s.drive(s.Context(), Command{}, nil); err != nil || outcomes[1].Ending != Finished {
			s.Error(outcomes, err)
		}
	})
}

func TestInterruptingBeforeSlurmAnswersCancelsTheShards(t *testing.T) {
	simulate(t, 2, func(s site) {
		ctx, cancel := context.WithCancel(s.Context())
		cancel()
		_, err := s.drive(ctx, Command{}, nil)
		s.check(err)
		s.wantCalls("scancel", "--name", "NAME")
	})
}

func TestResultsMayBeAMinuteLate(t *testing.T) {
	simulate(t, 2, func(s site) {
		_, err := s.drive(s.Context(), Command{}, func(now time.Duration) {
			s.queue("1 7 COMPLETED") // and shard 2 is forgotten already
			if now > 61*time.Second {
				s.finish(1, 0)
				s.finish(2, 0)
			}
		})
		s.check(err)
		s.wantCalls("sbatch", "--array", "1-2")
	})
}

func TestAShardKilledAtItsTimeLimitIsNotRunAgain(t *testing.T) {
	simulate(t, 1, func(s site) {
		for range 2 {
			outcomes, err := s.drive(s.Context(), Command{}, func(now time.Duration) {
				s.queue()
				if now < time.Second {
					s.queue("1 7 TIMEOUT")
				}
			})
			if err != nil || outcomes[0] != (Outcome[score]{Ending: TimedOut}) {
				s.Error(outcomes, err)
			}
		}
		s.wantCalls("sbatch", "--array", "1")
	})
}

func TestAShardThatKeepsFailingSparesTheOthers(t *testing.T) {
	simulate(t, 2, func(s site) {
		s.check(os.WriteFile(filepath.Join(s.Dir, "shard-1.log"), []byte("first\nno such file\n"), 0o600))
		id := 0
		outcomes, err := s.drive(s.Context(), Command{}, func(now time.Duration) {
			id++
			s.queue(fmt.Sprint("1 ", id, " FAILED"), "2 1 RUNNING")
			if now > 5*time.Second {
				s.finish(2, 1)
			}
		})
		if err == nil || errors.Is(err, outage.Err) || !strings.HasSuffix(err.Error(), ":\nno such file") || outcomes[1].Ending != Finished {
			s.Error(outcomes, err)
		}
		s.wantCalls("sbatch", "--array", "1-2 1 1")
		s.wantCalls("scancel", "--name", "")
	})
}

func TestALongOutageLeavesTheShardsRunning(t *testing.T) {
	for _, program := range []string{"squeue", "sbatch"} {
		simulate(t, 1, func(s site) {
			_, err := s.drive(s.Context(), Command{}, func(time.Duration) {
				s.queue("1 7 NODE_FAIL")
				s.set(program+".error", "Unable to contact slurm controller (connect failure)\n")
			})
			if !errors.Is(err, outage.Err) || time.Since(s.start) < patience {
				s.Errorf("%s: after %v: %v", program, time.Since(s.start), err)
			}
			s.wantCalls("scancel", "--name", "")
		})
	}
}

func TestTheLargestJobFitsTheDefaultArraySize(t *testing.T) {
	simulate(t, 10_000, func(s site) {
		_, err := s.drive(s.Context(), Command{}, func(time.Duration) { s.finish(9_999, 100) })
		s.check(err)
		s.wantCalls("sbatch", "--array", strings.TrimSpace(strings.Repeat("1-1000 ", 10)))
		cancelled := testkit.Must(os.ReadFile(filepath.Join(s.bin, "scancel.calls")))
		if n := strings.Count(string(cancelled), s.Name); n != 10 || !strings.Contains(string(cancelled), "+9000\n") {
			s.Errorf("cancelled:\n%s", cancelled)
		}
	})
}

func TestAThrottleHoldsAcrossArrays(t *testing.T) {
	simulate(t, 3, func(s site) {
		s.queue("1 7 RUNNING")
		_, err := s.drive(s.Context(), Command{Throttle: 2}, func(now time.Duration) {
			s.queue("1 7 RUNNING", "2 8 RUNNING")
			if now > time.Second {
				s.finish(1, 100)
			}
		})
		s.check(err)
		s.wantCalls("sbatch", "--array", "2%2")
	})
}

func TestAUsersLimitOnJobsIsFilledAsItFrees(t *testing.T) {
	simulate(t, 4, func(s site) {
		s.queue("1 7 RUNNING")
		s.set("sbatch.error", "sbatch: error: QOSMaxSubmitJobPerUserLimit\n")
		_, err := s.drive(s.Context(), Command{}, func(now time.Duration) {
			s.set("sbatch.error", "")
			if now > 2*time.Second {
				s.finish(4, 100)
			}
		})
		s.check(err)
		s.wantCalls("sbatch", "--array", "2-4 2 2 3-4")
	})
}

func TestAnotherDriverFindsTheShardsOnTheirCluster(t *testing.T) {
	simulate(t, 2, func(s site) {
		s.set("sbatch.error", "Socket timed out on send/recv operation\n") // which it may say of a job that it took
		if _, err := s.drive(s.Context(), Command{Sbatch: []string{"-M", "far"}}, nil); !errors.Is(err, outage.Err) {
			s.Error(err)
		}
		s.Job = testkit.Must(Load(s.Dir, s.Question))
		s.finish(1, 100)
		_, err := s.drive(s.Context(), Command{}, nil)
		s.check(err)
		s.wantCalls("scancel", "--clusters", "far")
	})
}
