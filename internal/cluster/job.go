// Package cluster runs one command as the shards of Slurm job arrays.
//
// All that matters lives in a job folder, and every file there is replaced
// atomically. Which shards still run is asked of Slurm by the job's unique name,
// so a driver that is killed at any moment can attach again. Slurm does the
// scheduling; this package only submits what is missing.
//
// A job folder belongs to the build of bfgp that started it. Any other build
// only reads it, and keeps its own job in a subfolder.
package cluster

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2/maybe"
)

// format is that of the job folder, shard results included. Format 1 is the
// same without the build, the arrays and partial results.
const format = 2

// Question is what a job answers.
type Question struct {
	Shards int    `json:"shards"`
	Input  string `json:"input"` // stands for the command and the files that it reads
}

// Job is the content of job.json.
type Job struct {
	Format int    `json:"version"`
	Name   string `json:"name"` // in Slurm
	Question
	Build  string  `json:"build"`
	Arrays []array `json:"arrays,omitempty"` // wherever shards may have been submitted

	Dir string `json:"-"`
}

// Build identifies the running program, given its version. Development builds
// share a version, so they are told apart by a hash of the executable.
func Build(version string) (string, error) {
	development := version == "" || version == "(devel)" || strings.HasSuffix(version, "+dirty")
	if !development {
		return version, nil
	}
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	code, err := os.ReadFile(self)
	return fmt.Sprintf("%s %.6x", version, sha256.Sum256(code)), err
}

// Maker names the build that started the job, for a message.
func (j *Job) Maker() string { return "bfgp " + cmp.Or(j.Build, "of an earlier version") }

// Load reads the job in a folder, whichever build started it. It refuses one
// that answers another question.
func Load(dir string, q Question) (*Job, error) {
	job, err := load(dir)
	if err == nil && job.Question != q {
		return nil, fmt.Errorf("%s belongs to another command, or its files have changed since; name another job folder or remove it", job.Dir)
	}
	return job, err
}

func load(dir string) (*Job, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	job, err := read[Job](jobPath(dir))
	if err != nil {
		return nil, err
	}
	if job.Format > format {
		return nil, fmt.Errorf("%s has format %d, which needs a newer bfgp", dir, job.Format)
	}
	job.Dir = dir
	return job, nil
}

// Open is Load, except that it starts a job where there is none.
func Open(dir string, q Question, build string) (*Job, error) {
	job, err := Load(dir, q)
	if !errors.Is(err, fs.ErrNotExist) {
		return job, err
	}
	dir, err = filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if others, _ := os.ReadDir(dir); len(others) > 0 {
		return nil, fmt.Errorf("%s is not a job folder, and is not empty", dir)
	}
	job = &Job{Format: format, Name: "bfgp-" + rand.Text()[:12], Question: q, Build: build, Dir: dir}
	return job, errors.Join(os.MkdirAll(dir, 0o777), write(jobPath(dir), job))
}

// For returns the same job as another build does it. Where that build has not
// begun and cannot, for want of Slurm, all there is to show is j.
func (j *Job) For(build string) (*Job, error) {
	if build == j.Build {
		return j, nil
	}
	dir := buildDir(j.Dir, build)
	_, notBegun := os.Stat(dir)
	_, noSlurm := exec.LookPath("sbatch")
	if notBegun != nil && noSlurm != nil {
		return j, nil
	}
	return Open(dir, j.Question, build)
}

func jobPath(dir string) string { return filepath.Join(dir, "job.json") }

func buildDir(dir, build string) string {
	return filepath.Join(dir, fmt.Sprintf("build-%.4x", sha256.Sum256([]byte(build))))
}

func write[T any](path string, value T) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return maybe.WriteFile(path, append(data, '\n'), 0o666)
}

func read[T any](path string) (*T, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	value := new(T)
	if err := json.Unmarshal(data, value); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return value, nil
}
