package cluster

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

// Command is what each shard runs.
type Command struct {
	// Before and After stand around "--shard=i/n --job=DIR". They start with the executable.
	Before, After []string
	Sbatch        []string // further options for sbatch
}

var errNoSlurm = errors.New("this needs a machine that can submit Slurm jobs")

func slurm(ctx context.Context, stdin, program string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, program, args...)
	var stderr bytes.Buffer
	cmd.Stdin, cmd.Stderr = strings.NewReader(stdin), &stderr
	out, err := cmd.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return "", fmt.Errorf("%s was not found: %w", program, errNoSlurm)
	} else if err != nil {
		return "", fmt.Errorf("%s: %w: %s", program, err, strings.TrimSpace(stderr.String()))
	}
	return string(out), nil
}

// quote makes words that sh takes literally.
func quote(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	return strings.Join(quoted, " ")
}

func (j *Job) logPath(shard string) string { return filepath.Join(j.Dir, "shard-"+shard+".log") }

// submit queues some shards. They run in the current folder, as sbatch's jobs do.
func (j *Job) submit(ctx context.Context, c Command, shards []int) error {
	script := fmt.Sprintf("#!/bin/sh\nexec %s \"--shard=$SLURM_ARRAY_TASK_ID/%d\" %s %s\n",
		quote(c.Before...), j.Shards, quote("--job="+j.Dir), quote(c.After...))
	// Later options win, so the user's cannot undo the ones that the driver relies on.
	args := append([]string{}, c.Sbatch...)
	args = append(args, "--job-name="+j.Name, "--array="+ranges(shards), "--open-mode=append",
		"--output="+strings.TrimSuffix(strings.ReplaceAll(j.logPath(""), "%", "%%"), ".log")+"%a.log")
	_, err := slurm(ctx, script, "sbatch", args...)
	return err
}

// ranges spells ascending numbers as "1-3,7".
func ranges(numbers []int) string {
	var parts []string
	for i := 0; i < len(numbers); i++ {
		first := i
		for i+1 < len(numbers) && numbers[i+1] == numbers[i]+1 {
			i++
		}
		if parts = append(parts, strconv.Itoa(numbers[first])); i > first {
			parts[len(parts)-1] += "-" + strconv.Itoa(numbers[i])
		}
	}
	return strings.Join(parts, ",")
}

// queued returns the shards that Slurm still has, and whether each is running.
func (j *Job) queued(ctx context.Context) (map[int]bool, error) {
	out, err := slurm(ctx, "", "squeue", "--noheader", "--array", "--all", "--name="+j.Name, "--format=%K %T")
	running := map[int]bool{}
	for line := range strings.Lines(out) {
		index, state, _ := strings.Cut(strings.TrimSpace(line), " ")
		if shard, err := strconv.Atoi(index); err == nil {
			running[shard] = state == "RUNNING"
		}
	}
	return running, err
}

func (j *Job) cancel(ctx context.Context) error {
	_, err := slurm(ctx, "", "scancel", "--name="+j.Name)
	return err
}
