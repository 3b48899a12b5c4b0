// Package study learns a program for each domain of a benchmark set, tries it on
// the test tasks, and tabulates the outcome.
//
// Each learning and each task is a process of its own, so that its time and memory
// are its own and no crash ends the study. Its outcome is stored at once, in a
// record that is replaced atomically and names its inputs by their content. So a
// study that is killed loses only the processes under way, and several machines can
// work in one folder on different domains.
package study

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"bfgp/internal/files/output"
)

// folderFormat is that of a study's folder.
const folderFormat = 1

// The layout of a study's folder.
const (
	manifestFile   = "study.json"
	programsFolder = "programs"
	recordsFolder  = "records"
	plansFolder    = "plans"
	failuresFolder = "failures"
	copiesFolder   = "scrambled"
	JobPrefix      = "job-" // of a cluster job's folder
)

// Solver is what solves the test tasks.
type Solver string

// The solvers. The zero value is Program too.
const (
	Program Solver = "program" // the learned program alone
	Planner Solver = "planner" // the default planner, with nothing learned
	Guided  Solver = "guided"  // the planner under the learned program, or alone where there is none
)

// Searches reports whether a task is tried even if there is no program.
func (s Solver) Searches() bool { return s == Planner || s == Guided }

// Settings is all that decides the results, beside the set's files. A limit of 0 is the command's default.
type Settings struct {
	Set          string  `json:"set"`
	Build        string  `json:"build"`
	Solver       Solver  `json:"solver,omitempty"`
	LearnSeconds float64 `json:"learn_time_limit,omitempty"`
	TaskSeconds  float64 `json:"task_time_limit,omitempty"`
	MemoryBytes  int64   `json:"memory_limit,omitempty"`
	Seed         uint64  `json:"seed"`
	Scramble     bool    `json:"scramble,omitempty"`
	Checker      string  `json:"checker,omitempty"`
}

func (s Settings) String() string {
	parts := []string{"bfgp " + s.Build, fmt.Sprint("seed ", s.Seed)}
	if s.Solver.Searches() {
		parts = append(parts, "solver "+string(s.Solver))
	}
	if s.LearnSeconds > 0 {
		parts = append(parts, fmt.Sprintf("%g s to learn", s.LearnSeconds))
	}
	if s.TaskSeconds > 0 {
		parts = append(parts, fmt.Sprintf("%g s a task", s.TaskSeconds))
	}
	if s.MemoryBytes > 0 {
		parts = append(parts, humanize.IBytes(uint64(s.MemoryBytes))+" a process")
	}
	if s.Scramble {
		parts = append(parts, "renamed and shuffled")
	}
	if s.Checker != "" {
		parts = append(parts, "plans checked by "+s.Checker)
	}
	return s.Set + ": " + strings.Join(parts, ", ")
}

type manifest struct {
	Format int `json:"version"`
	Settings
}

// Study is a folder of programs and results, all made under the same settings.
type Study struct {
	Settings
	dir string
}

// Load reads the study in a folder, whatever its settings.
func Load(dir string) (*Study, error) {
	var m manifest
	err := readJSON(filepath.Join(dir, manifestFile), &m)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s holds no study", dir)
	case err != nil:
		return nil, err
	case m.Format > folderFormat:
		return nil, fmt.Errorf("%s has format %d, which needs a newer bfgp", dir, m.Format)
	}
	dir, err = filepath.Abs(dir)
	return &Study{m.Settings, dir}, err
}

// Open is Load, except that it starts a study where there is none, and refuses one with other settings.
func Open(dir string, settings Settings) (*Study, error) {
	entries, _ := os.ReadDir(dir) // a folder that is missing is made, or reported, on writing
	begun := slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == manifestFile })
	if !begun {
		// Another shard's manifest is hidden until it is whole.
		if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return !isHidden(e) }) {
			return nil, fmt.Errorf("%s holds no study, and is not empty", dir)
		}
		if err := writeJSON(filepath.Join(dir, manifestFile), manifest{folderFormat, settings}); err != nil {
			return nil, err
		}
	}
	s, err := Load(dir)
	if err == nil && s.Settings != settings {
		return nil, fmt.Errorf("%s holds another study; name another folder, or see that one with --replay\n  there: %v\n  here:  %v", dir, s.Settings, settings)
	}
	return s, err
}

func isHidden(e fs.DirEntry) bool { return strings.HasPrefix(e.Name(), ".") }

func (s *Study) programPath(d *Domain) string {
	return filepath.Join(s.dir, programsFolder, d.Name+".pseudo")
}

func (s *Study) recordPath(d *Domain, name string) string {
	return filepath.Join(s.dir, recordsFolder, d.Name, name+".json")
}

func (s *Study) planPath(d *Domain, task string) string {
	return filepath.Join(s.dir, plansFolder, d.Name, task+".plan")
}

func (s *Study) failurePath(d *Domain) string {
	return filepath.Join(s.dir, failuresFolder, d.Name+".pddl")
}

func (s *Study) copiesPath(d *Domain) string { return filepath.Join(s.dir, copiesFolder, d.Name) }

func writeJSON[T any](path string, value T) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return output.Write(path, append(data, '\n'))
}

func readJSON[T any](path string, value *T) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(data, value); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}
