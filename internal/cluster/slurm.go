package cluster

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"bfgp/internal/limits/outage"
	"bfgp/internal/llm/model"
)

var errNoSlurm = errors.New("this needs a machine that can submit Slurm jobs")

// Slurm's commands fail with status 1 whatever the reason, so only their words tell it.
const (
	arrayTooWide = "Invalid job array specification"
	tooManyJobs  = "SubmitJob" // as in QOSMaxSubmitJobPerUserLimit and AssocGrpSubmitJobsLimit
)

// passing are the words for failures that end with no change to the command.
var passing = []string{
	tooManyJobs, "MaxJobCount limit reached", "Resource temporarily unavailable", "Rate limit exceeded",
	"Unable to contact slurm controller", "Communication connection failure", "Connection refused", "timed out",
	"Zero Bytes were transmitted", "standby mode", "System submissions disabled", "Required partition not available",
	"problem talking to the database", "No clusters can be reached",
}

func says(err error, words string) bool { return strings.Contains(err.Error(), words) }

// slurm runs one of Slurm's commands. A passing failure is marked as an outage.
func slurm(ctx context.Context, stdin, program string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, program, args...)
	var stderr bytes.Buffer
	cmd.Stdin, cmd.Stderr = strings.NewReader(stdin), &stderr
	// Slurm stores a job's environment, and no shard asks a model.
	cmd.Env = slices.DeleteFunc(model.WithoutKeys(os.Environ()), func(variable string) bool { return misleads(program, variable) })
	out, err := cmd.Output()
	if err == nil {
		return string(out), nil
	}
	if errors.Is(err, exec.ErrNotFound) {
		return "", fmt.Errorf("%s was not found: %w", program, errNoSlurm)
	}
	err = fmt.Errorf("%s: %w: %s", program, err, strings.TrimSpace(stderr.String()))
	if slices.ContainsFunc(passing, func(words string) bool { return says(err, words) }) {
		return "", outage.Mark(err)
	}
	return "", err
}

// misleads reports whether a NAME=value of the user's would make sbatch wait for
// the shards, or hide some of them from squeue or scancel.
func misleads(program, variable string) bool {
	name, _, _ := strings.Cut(variable, "=")
	if program == "sbatch" {
		return name == "SBATCH_WAIT"
	}
	return name == "SLURM_CLUSTERS" || strings.HasPrefix(name, strings.ToUpper(program)+"_")
}

// array stands for the job arrays on some clusters whose index i is shard Offset+i.
// Slurm bounds an index, so a large job needs several offsets.
type array struct {
	Clusters string `json:"clusters,omitempty"`
	Offset   int    `json:"offset"`
}

// name is what the array is called in Slurm.
func (a array) name(j *Job) string {
	if a.Offset == 0 {
		return j.Name
	}
	return j.Name + "+" + strconv.Itoa(a.Offset)
}

// logPrefix is the path of a log, up to the index.
func (a array) logPrefix(j *Job) string {
	if a.Offset == 0 {
		return filepath.Join(j.Dir, "shard-")
	}
	return filepath.Join(j.Dir, fmt.Sprintf("shard-%d+", a.Offset))
}

// selecting gives the options with which squeue and scancel find jobs by name.
func selecting(clusters string, names ...string) []string {
	args := []string{"--name=" + strings.Join(names, ",")}
	if clusters != "" {
		args = append(args, "--clusters="+clusters)
	}
	return args
}

// sbatch queues some shards of an array.
func (j *Job) sbatch(ctx context.Context, c Command, a array, shards []int) error {
	// The array is recorded first, since even a failed sbatch may have submitted it.
	if !slices.Contains(j.Arrays, a) {
		j.Arrays = append(j.Arrays, a)
		if err := write(jobPath(j.Dir), j); err != nil {
			return err
		}
	}
	indices := ranges(shards, a.Offset)
	if c.Throttle > 0 {
		indices += "%" + strconv.Itoa(c.Throttle)
	}
	// Later options win, so the user's cannot undo the ones that the driver relies on.
	args := append(slices.Clone(c.Sbatch), "--job-name="+a.name(j), "--array="+indices, "--open-mode=append",
		"--output="+strings.ReplaceAll(a.logPrefix(j), "%", "%%")+"%a.log")
	_, err := slurm(ctx, c.script(j, a.Offset), "sbatch", args...)
	return err
}

// ranges spells ascending numbers, less an offset, as "1-3,7".
func ranges(numbers []int, offset int) string {
	var parts []string
	for i := 0; i < len(numbers); i++ {
		first := i
		for i+1 < len(numbers) && numbers[i+1] == numbers[i]+1 {
			i++
		}
		part := strconv.Itoa(numbers[first] - offset)
		if i > first {
			part += "-" + strconv.Itoa(numbers[i]-offset)
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, ",")
}

// state is a job state as squeue spells it.
type state string

const (
	// Slurm lists a job that has ended for MinJobAge, five minutes by default,
	// and a task that was cancelled before it started perhaps not at all.
	forgotten state = ""

	running     state = "RUNNING"
	completed   state = "COMPLETED"
	failed      state = "FAILED"
	timeout     state = "TIMEOUT"
	deadline    state = "DEADLINE"
	outOfMemory state = "OUT_OF_MEMORY"
	cancelled   state = "CANCELLED"
	preempted   state = "PREEMPTED"
	nodeFail    state = "NODE_FAIL"
	bootFail    state = "BOOT_FAIL"
)

// live is true of every state that is not known to be final.
func (s state) live() bool {
	return !slices.Contains([]state{forgotten, completed, failed, timeout, deadline, outOfMemory, cancelled, preempted, nodeFail, bootFail}, s)
}

// attempt is one submission of one shard.
type attempt struct {
	id    int // of the job array
	state state
	log   string
}

// squeue returns the attempts that Slurm remembers, by shard.
func (j *Job) squeue(ctx context.Context, arrays []array) (map[int][]attempt, error) {
	byClusters := map[string]map[string]array{}
	for _, a := range arrays {
		if byClusters[a.Clusters] == nil {
			byClusters[a.Clusters] = map[string]array{}
		}
		byClusters[a.Clusters][a.name(j)] = a
	}
	attempts := map[int][]attempt{}
	for clusters, byName := range byClusters {
		args := append(selecting(clusters, slices.Sorted(maps.Keys(byName))...), "--noheader", "--array", "--all", "--states=all", "--format=%j %K %F %T")
		out, err := slurm(ctx, "", "squeue", args...)
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(out) {
			var name string
			var index int
			var at attempt
			if _, err := fmt.Sscan(line, &name, &index, &at.id, &at.state); err != nil {
				continue // such as a cluster's heading
			}
			a := byName[name]
			at.log = fmt.Sprint(a.logPrefix(j), index, ".log")
			attempts[a.Offset+index] = append(attempts[a.Offset+index], at)
		}
	}
	return attempts, nil
}

// scancel starts to cancel the arrays, all at once, and gives each one's result.
// Nothing ends it early, not even the end of this process: shards left running cost money.
func (j *Job) scancel(arrays []array) <-chan error {
	results := make(chan error, len(arrays))
	for _, a := range arrays {
		go func() {
			args := selecting(a.Clusters, a.name(j))
			_, err := slurm(context.Background(), "", "scancel", args...)
			if err != nil {
				err = fmt.Errorf("shards may still be running; end them with 'scancel %s' (%w)", strings.Join(args, " "), err)
			}
			results <- err
		}()
	}
	return results
}
