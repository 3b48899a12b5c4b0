package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"bfgp/internal/files/output"
	"bfgp/translator"
)

// The flags, of any command, that name what it reads and what it writes. An
// output is a folder if its help calls it DIR.
var (
	inputFlags  = [...]string{"examples", "sketch", "test", "heuristic", "hint"}
	outputFlags = [...]string{"output", "counterexample", "report", "plans", "transcript"}
)

// protected is the command's inputs, but for a program that it may replace.
var protected inputSet

// inputSet is files and folders, which it knows by whatever name.
type inputSet struct {
	paths []string
	once  sync.Once // most commands replace no file, and need not look
	infos []fs.FileInfo
}

// problemFiles includes those that a folder brings in, which protected does not know.
func problemFiles(tasks *translator.Tasks) *inputSet {
	files := &inputSet{}
	for _, p := range tasks.Problems {
		files.paths = append(files.paths, p.Name)
	}
	return files
}

func (s *inputSet) has(info fs.FileInfo) bool {
	s.once.Do(func() {
		for _, path := range s.paths {
			if info, err := os.Stat(path); err == nil {
				s.infos = append(s.infos, info)
			}
		}
	})
	return slices.ContainsFunc(s.infos, func(input fs.FileInfo) bool { return os.SameFile(input, info) })
}

func (s *inputSet) hasFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && s.has(info)
}

// hasAbove reports whether a path lies below one of the folders.
func (s *inputSet) hasAbove(path string) bool {
	path, _ = filepath.Abs(path)
	for parent := filepath.Dir(path); parent != path; path, parent = parent, filepath.Dir(parent) {
		if info, err := os.Stat(parent); err == nil && s.has(info) {
			return true
		}
	}
	return false
}

// writeFile writes an output. Some names, such as those of plans, are known too late for checkOutputs.
func writeFile(path string, data []byte) error {
	if protected.hasFile(path) {
		return fmt.Errorf("cannot write %s: it is an input", path)
	}
	return output.Write(path, data)
}

// checkOutputs runs before every command. It refuses an output that cannot be
// written or that would replace an input, so that no search or reply is wasted.
func checkOutputs(cmd *cobra.Command, args []string) error {
	inputs := slices.Clone(args)
	for _, name := range inputFlags {
		inputs = append(inputs, flagValues(cmd, name)...)
	}
	if own := slices.Index(inputs, replaceableProgram(cmd, args)); own >= 0 {
		inputs = slices.Delete(inputs, own, own+1)
	}
	protected = inputSet{paths: inputs}
	writers := map[string]string{} // flags by path
	for _, name := range outputFlags {
		path := flagValue(cmd, name)
		if path == "" || !writesTo(cmd, name) {
			continue
		}
		if other, taken := writers[filepath.Clean(path)]; taken {
			return fmt.Errorf("--%s and --%s both name %s", other, name, path)
		}
		writers[filepath.Clean(path)] = name
		if err := checkOutput(cmd, name, path); err != nil {
			return err
		}
	}
	return nil
}

func checkOutput(cmd *cobra.Command, flag, path string) error {
	if kind, _ := pflag.UnquoteUsage(cmd.Flags().Lookup(flag)); kind == "DIR" {
		return output.CheckFolder(path)
	}
	files := []string{path}
	if flagValue(cmd, "numbered") == "true" {
		files = numberedFiles(path)
	}
	for _, file := range files {
		usersTask := isTask(file) && !(flag == "counterexample" && isCounterexample(file))
		if protected.hasFile(file) || usersTask || isExchange(file, flagValue(cmd, "transcript")) {
			return fmt.Errorf("--%s would overwrite the input file %s", flag, file)
		}
	}
	return output.CheckFile(files[0])
}

// replaceableProgram is the input of which -o is to get another version, if there is one.
func replaceableProgram(cmd *cobra.Command, args []string) string {
	switch cmd.Name() {
	case "synth":
		return flagValue(cmd, "sketch")
	case "repair":
		return args[0]
	case "export":
		if format, err := findFormat(flagValue(cmd, "to"), flagValue(cmd, "output")); err == nil && format.isProgram {
			return args[0]
		}
	}
	return ""
}

// writesTo is false for an output flag that this process will not write to.
func writesTo(cmd *cobra.Command, flag string) bool {
	if flag == "transcript" { // one that is only replayed may be read-only
		info, err := os.Stat(flagValue(cmd, flag))
		hasModel := flagValue(cmd, "model") != "" || flagValue(cmd, "model-command") != ""
		return hasModel || err != nil || !info.IsDir()
	}
	if cmd.Name() == "evaluate" && flag == "output" { // so may a study
		return flagValue(cmd, "replay") != "true"
	}
	hasDriver := flagValue(cmd, "job") != "" && flagValue(cmd, "shard") != ""
	return flag == "plans" || !hasDriver
}

// numberedFiles is path.1, and the inputs that a later number would replace.
func numberedFiles(path string) []string {
	files := []string{path + ".1"}
	for _, input := range protected.paths {
		if number := strings.TrimPrefix(filepath.Ext(input), "."); natural(number) > 1 {
			files = append(files, path+"."+number)
		}
	}
	return files
}

// isTask reports whether a file holds a domain or a problem, perhaps one that an input folder brings in.
func isTask(path string) bool {
	if _, err := os.Stat(path); err != nil {
		return false
	}
	switch strings.ToLower(filepath.Ext(path)) {
	case ".pddl", ".hddl":
		return true
	case ".txt":
		return slices.ContainsFunc(protected.paths, isTextDomain) && protected.hasAbove(path)
	}
	return false
}

func isTextDomain(input string) bool {
	_, err := os.Stat(filepath.Join(input, "domain.txt"))
	return err == nil || filepath.Base(input) == "domain.txt"
}

// isExchange reports whether a path is that of a prompt or a reply in a transcript.
func isExchange(path, transcript string) bool {
	folder := filepath.Dir(path)
	inside := transcript != "" && (folder == filepath.Clean(transcript) || sameFile(folder, transcript))
	return inside && regexp.MustCompile(`^\d+\.\w+\.(md|json)$`).MatchString(filepath.Base(path))
}

func sameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// flagValues is what the user gave for a flag, which the command need not have.
func flagValues(cmd *cobra.Command, name string) []string {
	flag := cmd.Flags().Lookup(name)
	if flag == nil || !flag.Changed {
		return nil
	}
	if list, ok := flag.Value.(pflag.SliceValue); ok {
		return list.GetSlice()
	}
	return []string{flag.Value.String()}
}

func flagValue(cmd *cobra.Command, name string) string {
	return strings.Join(flagValues(cmd, name), ",")
}
