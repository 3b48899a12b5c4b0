package cluster

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
)

// Command is what each shard runs, and how it is submitted.
type Command struct {
	// Before and After stand around "--shard=i/n --job=DIR". They start with the executable.
	Before, After []string
	Sbatch        []string // further options for sbatch
	Throttle      int      // how many shards may run at once; 0 for all
}

// script runs shard number offset + index, in the current folder as sbatch's jobs do.
func (c Command) script(j *Job, offset int) string {
	return fmt.Sprintf("#!/bin/sh\nexport %s=%s\nexec %s \"--shard=$((SLURM_ARRAY_TASK_ID + %d))/%d\" %s %s\n",
		allowanceVariable, quote(c.allowance()), quote(c.Before...), offset, j.Shards, quote("--job="+j.Dir), quote(c.After...))
}

// quote makes words that sh takes literally.
func quote(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	return strings.Join(quoted, " ")
}

// clusters is where sbatch sends the shards; "" for the local cluster.
func (c Command) clusters() string {
	return cmp.Or(c.option("-M", "--clusters", "--cluster"), os.Getenv("SLURM_CLUSTERS"), os.Getenv("SBATCH_CLUSTERS"))
}

// allowance stands for all that decides a shard's time limit. With the same
// allowance, a shard that ran out of time would only do so again.
func (c Command) allowance() string {
	return fmt.Sprintf("time=%s time-min=%s partition=%s qos=%s",
		cmp.Or(c.option("-t", "--time"), os.Getenv("SBATCH_TIMELIMIT")),
		c.option("--time-min"),
		cmp.Or(c.option("-p", "--partition"), os.Getenv("SBATCH_PARTITION")),
		cmp.Or(c.option("-q", "--qos"), os.Getenv("SBATCH_QOS")))
}

// option returns the last value that is given to an option of sbatch, under any of its names.
func (c Command) option(names ...string) (value string) {
	for i, word := range c.Sbatch {
		if i > 0 && slices.Contains(names, c.Sbatch[i-1]) {
			value = word
			continue
		}
		for _, prefix := range names {
			if strings.HasPrefix(prefix, "--") {
				prefix += "="
			}
			if attached, found := strings.CutPrefix(word, prefix); found {
				value = attached
			}
		}
	}
	return value
}
