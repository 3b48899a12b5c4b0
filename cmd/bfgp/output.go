package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// writeFile replaces a file atomically, and makes its folder if need be.
func writeFile(path string, data []byte) error {
	if err := replace(path, data); err != nil {
		if cause, ok := errors.AsType[*fs.PathError](err); ok {
			err = cause.Err // its path may be that of the temporary file
		}
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

func replace(path string, data []byte) error {
	// A rename would replace a device, a pipe or a link rather than write to it.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return os.WriteFile(path, data, 0o666)
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return writeAtomically(path, data)
}

// keepInputs refuses an output file that is also an input, except for a program that -o replaces with another.
func keepInputs(cmd *cobra.Command, args []string) error {
	for _, name := range []string{"output", "report"} {
		path, _ := cmd.Flags().GetString(name) // not every command has them
		output, err := os.Stat(path)
		if err != nil || !output.Mode().IsRegular() {
			continue
		}
		inputs := args
		if examples := cmd.Flags().Lookup("examples"); examples != nil {
			inputs = append(slices.Clip(args), examples.Value.String())
		}
		if name == "output" && strings.Contains(cmd.Use, "PROGRAM") {
			inputs = inputs[1:]
		}
		task := slices.Contains([]string{".pddl", ".hddl"}, strings.ToLower(filepath.Ext(path)))
		if task || slices.ContainsFunc(inputs, func(input string) bool {
			info, err := os.Stat(input)
			return err == nil && os.SameFile(info, output)
		}) {
			return fmt.Errorf("--%s would overwrite the input file %s", name, path)
		}
	}
	return nil
}

// printJSON writes the one object of --json.
func printJSON[T any](w io.Writer, object T) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(object)
}
