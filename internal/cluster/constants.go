package cluster

import "time"

const (
	// A shard that is lost this often will probably be lost again.
	mostAttempts = 3
	// Slurm's MaxArraySize defaults to 1001, which is one more than the highest index.
	widestArray = 1000

	// Polls start quickly for short jobs, and slow down to spare a shared controller.
	firstPoll, slowestPoll = 200 * time.Millisecond, 10 * time.Second
	// The same goes for submitting again after a refusal.
	firstRetry, slowestRetry = time.Second, time.Minute
	// How long Slurm may fail a job that is under way, as during a restart.
	patience = 5 * time.Minute
	// An NFS client believes for up to a minute (acdirmax) that a file is absent.
	latestResult = 90 * time.Second

	// How long scancel is waited for; then it goes on by itself. After an
	// interrupt, the command has only a few seconds left for its report.
	cancelWait, cancelWaitIfInterrupted = time.Minute, 2 * time.Second

	// A shard keeps a tenth of its time, and at most a minute, for storing its result.
	marginDivisor, longestMargin = 10, time.Minute
)
