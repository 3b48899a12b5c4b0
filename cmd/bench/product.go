package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
)

// The exit statuses of bfgp that are answers. Any other is a fault, and ends the table.
const (
	exitYes   = 0
	exitNo    = 1
	exitLimit = 3
)

// answered reports a run of bfgp that crashed or was refused.
func (u usage) answered() error {
	if u.timedOut || u.exit == exitYes || u.exit == exitNo || u.exit == exitLimit {
		return nil
	}
	return u.complaint("bfgp")
}

// report is the part of `bfgp synth --json` and `bfgp validate --json` that tables use.
type report struct {
	usage `json:"-"`

	Status              string
	Lines               int
	Expanded, Evaluated int64
	ReadsGoal           bool `json:"reads_goal"`
	Total, Solved       int
}

// read decodes what a run printed. It takes the results of run or measure.
func read(u usage, err error) (report, error) {
	r := report{usage: u}
	if err != nil || u.timedOut {
		return r, err
	}
	if err := u.answered(); err != nil {
		return r, err
	}
	printed, err := os.ReadFile(u.stdout)
	if err != nil {
		return r, err
	}
	if err := json.Unmarshal(printed, &r); err != nil {
		return r, fmt.Errorf("reading the JSON of bfgp: %w", err)
	}
	return r, nil
}

// synth measures a synthesis, and returns the file of its program.
func (b *bench) synth(ctx context.Context, tasks []string, options ...string) (r report, program string, err error) {
	dir, err := os.MkdirTemp(b.scratch, "synth-")
	if err != nil {
		return report{}, "", err
	}
	program = filepath.Join(dir, "found.prog")
	argv := append([]string{b.bfgp, "synth", "--json", "-o", program}, tasks...)
	r, err = read(b.measure(ctx, append(argv, options...)...))
	return r, program, err
}

// tested says how many of the tasks the program of a synthesis solves.
func (b *bench) tested(ctx context.Context, synthesis report, program string, tasks []string) (string, error) {
	if synthesis.exit != exitYes {
		return none, nil
	}
	r, err := read(b.run(ctx, b.limit, append([]string{b.bfgp, "validate", "--json", program}, tasks...)...))
	return r.ifAnswered(share(r.Solved, r.Total)), err
}

func (r report) ifAnswered(cell string) string {
	if r.timedOut {
		return "out of time"
	}
	return cell
}

func (r report) lines() string {
	if r.exit != exitYes {
		return none
	}
	return strconv.Itoa(r.Lines)
}
