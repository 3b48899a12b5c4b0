// Package output writes files so that a reader finds the old content or the new,
// never a part, and tells beforehand whether a path can be written.
package output

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces a file atomically, and makes its folder if need be.
func Write(path string, data []byte) error { return refusal(path, write(path, data)) }

func write(path string, data []byte) error {
	if stream := standardStream(path); stream != nil {
		_, err := stream.Write(data)
		return err
	}
	// A rename would replace a device, a pipe or a link rather than write to it.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return os.WriteFile(path, data, 0o666)
	}
	path = followed(path)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return writeAtomically(path, data)
}

// CheckFile returns the error that Write would, as far as that can be known. It leaves nothing behind.
func CheckFile(path string) error {
	info, err := os.Stat(path)
	namesFolder := path != "" && os.IsPathSeparator(path[len(path)-1])
	switch {
	case namesFolder || err == nil && info.IsDir():
		err = errors.New("it is a folder, and a file is wanted")
	case standardStream(path) != nil:
		return nil
	case err == nil && !info.Mode().IsRegular(): // to open a pipe would wake its reader
	case err == nil || errors.Is(err, fs.ErrNotExist):
		err = probe(filepath.Dir(followed(path)))
	}
	return refusal(path, err)
}

// CheckFolder is CheckFile for new files in a folder.
func CheckFolder(path string) error { return refusal(path, probe(path)) }

// probe makes and removes a file in a folder, or in the nearest above it that
// exists. Permission bits alone would miss a read-only mount or a quota.
func probe(folder string) error {
	info, err := os.Stat(folder)
	parent := filepath.Dir(folder)
	switch {
	case errors.Is(err, fs.ErrNotExist) && parent != folder:
		return probe(parent)
	case err != nil:
		return err
	case !info.IsDir():
		return fmt.Errorf("%s is not a folder", folder)
	}
	file, err := os.CreateTemp(folder, ".bfgp-")
	if err != nil {
		return err
	}
	return errors.Join(file.Close(), os.Remove(file.Name()))
}

// standardStream is the stream that a path names, or nil. The file behind it, such
// as a batch job's log, has other writers and must not be replaced.
func standardStream(path string) *os.File {
	switch path {
	case "/dev/stdout", "/dev/fd/1":
		return os.Stdout
	case "/dev/stderr", "/dev/fd/2":
		return os.Stderr
	}
	return nil
}

// followed is the file that a link leads to, even if that is yet to be made.
func followed(path string) string {
	target, err := filepath.EvalSymlinks(path)
	if err == nil {
		return target
	}
	target, notLink := os.Readlink(path)
	if notLink != nil || !errors.Is(err, fs.ErrNotExist) { // a circle of links has another error
		return path
	}
	if !filepath.IsAbs(target) {
		folder, _ := filepath.Split(path)
		target = folder + target // Join would cancel ".." against a folder that is a link
	}
	return followed(target)
}

func refusal(path string, err error) error {
	if err == nil {
		return nil
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err // its path may be that of a temporary file
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
