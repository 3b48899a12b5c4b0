package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
)

// bounds are the size of the space that a search explores in one domain.
type bounds struct {
	domain       string
	lines, extra int
}

// paperBounds are those of the paper's nine domains, in the goto dialect.
func paperBounds() []bounds {
	return []bounds{
		{"find", 4, 0}, {"triangular_sum", 5, 0}, {"gripper", 8, 0}, {"corridor", 10, 0}, {"select", 7, 1},
		{"reverse", 7, 0}, {"fibonacci", 7, 0}, {"sorting", 9, 0}, {"visitall", 13, 0},
	}
}

// structuredBounds are those in which BFGP++ finds a structured program.
func structuredBounds() []bounds {
	return []bounds{
		{"sorting", 8, 0}, {"blocks_ontable", 9, 1}, {"select", 7, 1}, {"reverse", 7, 0},
		{"fibonacci", 7, 0}, {"spanner", 12, 0}, {"miconic", 15, 0}, {"gripper", 8, 0},
	}
}

func domainsOf(all []bounds) []string {
	names := make([]string, len(all))
	for i, b := range all {
		names[i] = b.domain
	}
	return names
}

// selected keeps the named domains, or all when none is named.
func selected(all []bounds, names []string) ([]bounds, error) {
	if len(names) == 0 {
		return all, nil
	}
	known := domainsOf(all)
	chosen := make([]bounds, len(names))
	for i, name := range names {
		at := slices.Index(known, name)
		if at < 0 {
			return nil, fmt.Errorf("this table has no domain %q; it has %v", name, known)
		}
		chosen[i] = all[at]
	}
	return chosen, nil
}

// flags are spelled the same by both programs.
func (b bounds) flags() []string {
	flags := []string{"-l", strconv.Itoa(b.lines)}
	if b.extra > 0 {
		flags = append(flags, "-s", strconv.Itoa(b.extra))
	}
	return flags
}

// options pin bfgp to one search.
func (b bounds) options(dialect, eval string, threads int) []string {
	return append(b.flags(), "--method", "search", "--dialect", dialect, "-e", eval, "-j", strconv.Itoa(threads))
}

// paper returns a path in the paper's data.
func (b *bench) paper(path ...string) string {
	return filepath.Join(b.data, "aij", filepath.Join(path...))
}

// textTasks names the BFGP++ text of a set, where the folder alone would mean its PDDL.
func (b *bench) textTasks(domain, set string) []string {
	return []string{b.paper(domain, set, "domain.txt"), b.paper(domain, set)}
}
