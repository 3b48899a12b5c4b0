package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
)

// repairBench runs every repair on one thread, and counts its CPU time.
type repairBench struct {
	bench
	damages      int
	seed         uint64
	effort       string
	pseudo, keep string
}

func repairCommand() *cobra.Command {
	var b repairBench
	cmd := b.command("repair", "Repair of the paper's sketches, and of its programs after random damage", 30*time.Second, b.tables)
	cmd.Flags().IntVar(&b.damages, "damages", 200, "how many damaged programs; half have two faults")
	cmd.Flags().Uint64Var(&b.seed, "seed", 1, "the seed of the damage")
	cmd.Flags().StringVar(&b.effort, "effort", "3e9", "the effort of one repair")
	cmd.Flags().StringVar(&b.pseudo, "pseudo", "", "instead, damage each <domain>.pseudo in this `folder`, for a domain of ipc2023, more or aij")
	cmd.Flags().StringVar(&b.keep, "keep", "", "keep the damaged programs and their repairs in this `folder`")
	return cmd
}

// patient is a program file, and the tasks of its domain.
type patient struct {
	file        string
	train, test []string
}

func (p patient) name() string { return filepath.Base(p.file) }

// patients lists the files that match a pattern, and whose names start with one of the domains given.
func (b *repairBench) patients(pattern string, domains []string) (all []patient, err error) {
	files, err := filepath.Glob(pattern)
	for _, file := range files {
		name := filepath.Base(file)
		for end := len(name); end > 0; end = strings.LastIndexAny(name[:end], "_.") {
			domain := name[:end]
			p := b.patient(file, domain)
			if p.train != nil && (len(domains) == 0 || slices.Contains(domains, domain)) {
				all = append(all, p)
				break
			}
		}
	}
	return all, err
}

// patient has no tasks if there is no such domain.
func (b *repairBench) patient(file, domain string) patient {
	if b.pseudo != "" {
		for _, set := range [][2]string{{"ipc2023", "testing/easy"}, {"more", "testing"}} {
			dir := filepath.Join(b.data, set[0], domain)
			if text := filepath.Join(dir, "domain.pddl"); exists(text) {
				return patient{file, []string{text, filepath.Join(dir, "training")}, []string{text, filepath.Join(dir, set[1])}}
			}
		}
	}
	if exists(b.paper(domain, "train")) {
		return patient{file, b.textTasks(domain, "train"), b.textTasks(domain, "test")}
	}
	return patient{}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func (b *repairBench) tables(ctx context.Context, domains []string) error {
	if b.keep == "" {
		b.keep = b.scratch
	} else if err := os.MkdirAll(b.keep, 0o777); err != nil {
		return err
	}
	if b.pseudo != "" {
		return b.damaged(ctx, filepath.Join(b.pseudo, "*.pseudo"), domains)
	}
	sketches, err := b.patients(b.paper("sketches", "*.prog"), domains)
	if err != nil {
		return err
	}
	b.header("Sketch", "CPU", "Solves the test set")
	for _, p := range sketches {
		u, holds, err := b.repair(ctx, p)
		if err != nil {
			return err
		}
		b.row(p.name(), u.time(cpu), yesNo(holds))
	}
	fmt.Fprintln(b.out)
	return b.damaged(ctx, b.paper("programs", "*.prog"), domains)
}

// testLimit bounds the validation of one repair. The paper's own programs need a few seconds at most.
const testLimit = 20 * time.Second

// repair measures one repair, and says whether its result also solves the test set.
func (b *repairBench) repair(ctx context.Context, p patient) (u usage, holds bool, err error) {
	mended := filepath.Join(b.keep, "mended-"+p.name())
	argv := []string{b.bfgp, "repair", "-j", "1", "--effort", b.effort, "-o", mended, p.file}
	if u, err = b.run(ctx, b.limit, append(argv, p.train...)...); err != nil || u.exit != exitYes {
		return u, false, errors.Join(err, u.answered())
	}
	tested, err := b.run(ctx, testLimit, append([]string{b.bfgp, "validate", mended}, p.test...)...)
	return u, tested.exit == exitYes, errors.Join(err, tested.answered())
}

// repairs counts those of one program, or of all.
type repairs struct {
	tried, repaired [2]int // by the number of faults, less one
	held            int
	times           []time.Duration
}

const repairTarget = 10 * time.Second

func (t *repairs) add(faults int, u usage, holds bool) {
	t.tried[faults-1]++
	if t.times = append(t.times, u.cpu); u.exit == exitYes && u.cpu <= repairTarget {
		if t.repaired[faults-1]++; holds {
			t.held++
		}
	}
}

func (t *repairs) cells() []string {
	repaired := t.repaired[0] + t.repaired[1]
	return []string{
		share(t.repaired[0], t.tried[0]), share(t.repaired[1], t.tried[1]), share(repaired, len(t.times)),
		duration(median(t.times)), share(t.held, repaired),
	}
}

// damaged deals the damages out to the programs in turn.
func (b *repairBench) damaged(ctx context.Context, pattern string, domains []string) error {
	programs, err := b.patients(pattern, domains)
	if err != nil || b.damages <= 0 {
		return err
	} else if len(programs) == 0 {
		return fmt.Errorf("no program of a known domain matches %s", pattern)
	}
	b.header("Program", "Lines", "One fault", "Two faults", "Repaired within 10 s", "Median CPU", "Solve the test set")
	var all repairs
	for i, p := range programs[:min(len(programs), b.damages)] {
		v, err := newVandal(ctx, p, rand.New(rand.NewPCG(b.seed, uint64(i))))
		if err != nil {
			return err
		}
		var own repairs
		for n := range (b.damages - i + len(programs) - 1) / len(programs) {
			faults, broken := 1+(i+n)%2, p
			broken.file = filepath.Join(b.keep, fmt.Sprintf("%d-%d-%s", n, faults, p.name()))
			text, err := v.strike(ctx, faults)
			if err := errors.Join(err, os.WriteFile(broken.file, []byte(text), 0o666)); err != nil {
				return err
			}
			u, holds, err := b.repair(ctx, broken)
			if err != nil {
				return err
			}
			own.add(faults, u, holds)
			all.add(faults, u, holds)
		}
		b.row(append([]string{p.name(), fmt.Sprint(strings.Count(strings.TrimSpace(v.text), "\n") + 1)}, own.cells()...)...)
	}
	b.row(append([]string{"All", none}, all.cells()...)...)
	return nil
}
