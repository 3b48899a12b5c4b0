package translator

import (
	"os"
	"path/filepath"
	"testing"

	"bfgp/internal/files/source"
	"bfgp/internal/testkit"
	"bfgp/internal/testkit/benchdata"
)

// benchmarkSets are a data set, a domain in it, and a problem or a folder.
var benchmarkSets = []struct{ name, set, domain, problems string }{
	{"gripper.pddl", "aij", "gripper/test/domain.pddl", "gripper/test"},
	{"gripper.txt", "aij", "gripper/test/domain.txt", "gripper/test"},
	{"triangular_sum.txt", "aij", "triangular_sum/test/domain.txt", "triangular_sum/test"},
	{"rovers.pddl", "ipc2023", "rovers/domain.pddl", "rovers/testing/hard/p30.pddl"},
	{"tiny.pddl", "aij", "gripper/train/domain.pddl", "gripper/train"},
	{"tiny.txt", "aij", "gripper/train/domain.txt", "gripper/train"},
}

func benchmarkEach(b *testing.B, run func(b *testing.B, paths []string, tasks *Tasks)) {
	b.Helper()
	for _, set := range benchmarkSets {
		b.Run(set.name, func(b *testing.B) {
			dir := benchdata.Dir(b, set.set)
			paths := []string{filepath.Join(dir, set.domain), filepath.Join(dir, set.problems)}
			tasks := testkit.Must(Open(paths...))
			var size int64
			for _, p := range tasks.Problems {
				size += testkit.Must(os.Stat(p.Name)).Size()
			}
			b.SetBytes(size)
			b.ReportAllocs()
			run(b, paths, tasks)
		})
	}
}

// BenchmarkParse times problems that are already in memory.
func BenchmarkParse(b *testing.B) {
	benchmarkEach(b, func(b *testing.B, _ []string, tasks *Tasks) {
		var files []source.File
		for _, p := range tasks.Problems {
			files = append(files, testkit.Must(source.Read(p.Name)))
		}
		v := newVocabulary(tasks.Domain)
		for b.Loop() {
			for _, file := range files {
				testkit.Must(v.problem(file))
			}
		}
	})
}

// BenchmarkLoad times everything from the paths to the instances.
func BenchmarkLoad(b *testing.B) {
	benchmarkEach(b, func(b *testing.B, paths []string, _ *Tasks) {
		for b.Loop() {
			for _, p := range testkit.Must(Open(paths...)).Problems {
				testkit.Must(p.Load())
			}
		}
	})
}

func BenchmarkBuildGrammar(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		buildGrammar[pddlFile](newPDDLLexer)
	}
}
