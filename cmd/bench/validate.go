package main

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"
)

func validateCommand() *cobra.Command {
	var b bench
	return b.withPeer(b.command("validate", "The paper's programs on its test sets, with loop detection on in bfgp and off in BFGP++",
		5*time.Minute, b.validate))
}

func (b *bench) validate(ctx context.Context, names []string) error {
	if len(names) == 0 {
		names = []string{"gripper", "triangular_sum", "visitall", "miconic", "spanner"}
	}
	b.header("Domain", "Solved", "BFGP++ wall", "bfgp wall", "Speed-up", "BFGP++ CPU", "bfgp CPU", "Speed-up",
		"BFGP++ memory", "bfgp memory", "bfgp on PDDL, wall")
	var byWall, byCPU []speedup
	for _, name := range names {
		program := b.paper("programs", name+".prog")
		argv := []string{b.bfgp, "validate", "--json", program}
		ours, err := read(b.measure(ctx, append(argv, b.textTasks(name, "test")...)...))
		if err != nil {
			return err
		}
		onPDDL := none
		if _, err := os.Stat(b.paper(name, "test", "domain.pddl")); err == nil {
			r, err := read(b.measure(ctx, append(argv, b.paper(name, "test"))...))
			if err != nil {
				return err
			}
			onPDDL = r.time(wall)
		}
		peer, err := b.measurePeer(ctx, b.paper(name, "test"), "GOAL ACHIEVED",
			"-m", "validation-prog", "-t", "assembler", "-inf", "False", "-p", program)
		if err != nil {
			return err
		}
		wallGain, cpuGain := compare(peer, &ours.usage, wall), compare(peer, &ours.usage, cpu)
		b.row(name, ours.ifAnswered(share(ours.Solved, ours.Total)), peer.time(wall), ours.time(wall), wallGain.String(),
			peer.time(cpu), ours.time(cpu), cpuGain.String(), peer.memory(), ours.memory(), onPDDL)
		byWall, byCPU = append(byWall, wallGain), append(byCPU, cpuGain)
	}
	if b.peer != "" {
		fmt.Fprintf(b.out, "\nGeometric mean: %s in wall time, %s in CPU time.\n", geometricMean(byWall), geometricMean(byCPU))
	}
	return nil
}
