// Package cluster runs one command as the shards of a Slurm job array.
//
// All that matters lives in a job folder, and every file there is replaced
// atomically. Which shards still run is asked of Slurm by the job's unique name,
// so a driver that is killed at any moment can attach again. Slurm does the
// scheduling; this package only submits what is missing.
package cluster

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2/maybe"
)

// version is that of the job folder's format, shard results included.
const version = 1

// Job is the content of job.json.
type Job struct {
	Version int    `json:"version"`
	Name    string `json:"name"` // in Slurm
	Shards  int    `json:"shards"`
	// Input stands for everything that the results depend on.
	Input string `json:"input"`

	Dir string `json:"-"`
}

// Open attaches to the job in a folder, or starts one there. It refuses a folder
// whose results would answer another question.
func Open(dir string, shards int, input string) (*Job, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	job := &Job{Version: version, Name: "bfgp-" + rand.Text()[:12], Shards: shards, Input: input, Dir: dir}
	path := filepath.Join(dir, "job.json")
	switch err := read(path, job); {
	case errors.Is(err, fs.ErrNotExist):
		if others, _ := os.ReadDir(dir); len(others) > 0 {
			return nil, fmt.Errorf("%s is not a job folder, and is not empty", dir)
		}
		return job, errors.Join(os.MkdirAll(dir, 0o777), write(path, job))
	case err != nil:
		return nil, err
	case job.Version != version:
		return nil, fmt.Errorf("%s has format %d, which needs a newer bfgp", dir, job.Version)
	case job.Shards != shards || job.Input != input:
		return nil, fmt.Errorf("%s belongs to another command, or its files have changed since; name another job folder or remove it", dir)
	}
	return job, nil
}

func resultPath(dir string, shard int) string {
	return filepath.Join(dir, fmt.Sprintf("shard-%d.json", shard))
}

// Finish stores a shard's result. A shard that ends without one counts as lost.
func Finish[R any](dir string, shard int, result R) error {
	return write(resultPath(dir, shard), result)
}

func write[T any](path string, value T) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return maybe.WriteFile(path, append(data, '\n'), 0o666)
}

func read[T any](path string, into *T) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(data, into); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}
