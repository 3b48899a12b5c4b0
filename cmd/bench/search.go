package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"
)

// contest is one search, as each program calls it.
type contest struct {
	bounds        []bounds
	dialect, eval string
	peerOptions   []string
	// headline domains get a mean of their own: BFGP++ needs from half a second to
	// a few minutes for each, so neither start-up nor a time limit decides it.
	headline []string
}

func searchCommand() *cobra.Command {
	return contestCommand("search", "Goto search at the paper's bounds on one core, against BFGP++'s progressive mode", contest{
		bounds: paperBounds(), dialect: "goto", eval: "h5,h3",
		peerOptions: []string{"-t", "assembler", "-e", "ed", "mri"},
		headline:    []string{"gripper", "corridor", "select", "reverse", "fibonacci"},
	})
}

func structuredCommand() *cobra.Command {
	return contestCommand("structured", "Structured search on one core, against BFGP++'s progressive mode", contest{
		bounds: structuredBounds(), dialect: "structured", eval: "ed,ilc",
		peerOptions: []string{"-t", "cpp", "-e", "ed", "ilc"},
		headline:    []string{"fibonacci", "spanner", "miconic", "gripper"},
	})
}

func contestCommand(name, short string, c contest) *cobra.Command {
	var b bench
	return b.withPeer(b.command(name, short, 15*time.Minute, func(ctx context.Context, names []string) error {
		return b.contest(ctx, c, names)
	}))
}

func (b *bench) contest(ctx context.Context, c contest, names []string) error {
	chosen, err := selected(c.bounds, names)
	if err != nil {
		return err
	}
	b.header("Domain", "Lines", "BFGP++ CPU", "bfgp CPU", "Speed-up", "bfgp wall", "BFGP++ memory", "bfgp memory", "Expanded", "Test set solved")
	var all, headline []speedup
	for _, d := range chosen {
		ours, program, err := b.synth(ctx, b.textTasks(d.domain, "train"), d.options(c.dialect, c.eval, 1)...)
		if err != nil {
			return err
		}
		peer, err := b.measurePeer(ctx, b.paper(d.domain, "train"), "SOLUTION FOUND",
			slices.Concat([]string{"-m", "synthesis", "-pgp", "True"}, d.flags(), c.peerOptions)...)
		if err != nil {
			return err
		}
		solved, err := b.tested(ctx, ours, program, b.textTasks(d.domain, "test"))
		if err != nil {
			return err
		}
		gain := compare(peer, &ours.usage, cpu)
		b.row(d.domain, strconv.Itoa(d.lines), peer.time(cpu), ours.time(cpu), gain.String(), ours.time(wall),
			peer.memory(), ours.memory(), ours.ifAnswered(humanize.Comma(ours.Expanded)), solved)
		all = append(all, gain)
		if slices.Contains(c.headline, d.domain) {
			headline = append(headline, gain)
		}
	}
	if b.peer == "" {
		return nil
	}
	fmt.Fprintf(b.out, "\nGeometric mean of all rows: %s.\n", geometricMean(all))
	if len(headline) > 0 && len(headline) == len(c.headline) {
		fmt.Fprintf(b.out, "Of %s: %s.\n", strings.Join(c.headline, ", "), geometricMean(headline))
	}
	return nil
}

func threadsCommand() *cobra.Command {
	var b bench
	var eval string
	var threads int
	cmd := b.command("threads", "Goto search at the paper's bounds, on one thread and on several", 2*time.Minute,
		func(ctx context.Context, names []string) error { return b.threads(ctx, names, eval, threads) })
	cmd.Flags().StringVarP(&eval, "eval", "e", "h5,h3", "the evaluation `functions`; weaker ones make longer searches")
	cmd.Flags().IntVarP(&threads, "threads", "j", 2, "the threads to compare with one")
	return cmd
}

func (b *bench) threads(ctx context.Context, names []string, eval string, threads int) error {
	chosen, err := selected(paperBounds(), names)
	if err != nil {
		return err
	}
	many := fmt.Sprintf("%d threads", threads)
	b.header("Domain", "1 thread, wall", many+", wall", "Speed-up", many+", CPU", "Same program")
	for _, d := range chosen {
		tasks := b.textTasks(d.domain, "train")
		one, oneProgram, err := b.synth(ctx, tasks, d.options("goto", eval, 1)...)
		if err != nil {
			return err
		}
		several, severalProgram, err := b.synth(ctx, tasks, d.options("goto", eval, threads)...)
		if err != nil {
			return err
		}
		same := none
		if one.exit == exitYes && several.exit == exitYes {
			left, errLeft := os.ReadFile(oneProgram)
			right, errRight := os.ReadFile(severalProgram)
			if err := errors.Join(errLeft, errRight); err != nil {
				return err
			}
			same = yesNo(bytes.Equal(left, right))
		}
		b.row(d.domain, one.time(wall), several.time(wall), compare(&one.usage, &several.usage, wall).String(), several.time(cpu), same)
	}
	return nil
}

func autoCommand() *cobra.Command {
	var b bench
	return b.command("auto", "Synthesis with no options on the paper's domains", 2*time.Minute, b.auto)
}

func (b *bench) auto(ctx context.Context, names []string) error {
	if len(names) == 0 {
		names = append(domainsOf(paperBounds()), "blocks_ontable", "spanner", "miconic")
	}
	b.header("Domain", "Wall", "CPU", "Memory", "Lines", "Reads the goal", "Test set solved")
	for _, name := range names {
		r, program, err := b.synth(ctx, []string{b.paper(name, "train")})
		if err != nil {
			return err
		}
		solved, err := b.tested(ctx, r, program, []string{b.paper(name, "test")})
		if err != nil {
			return err
		}
		readsGoal := none
		if r.exit == exitYes {
			readsGoal = yesNo(r.ReadsGoal)
		}
		b.row(name, r.time(wall), r.time(cpu), r.memory(), r.lines(), readsGoal, solved)
	}
	return nil
}
