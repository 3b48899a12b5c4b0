// Package outage marks the failure of something outside the program, such as a
// model server or Slurm that is down. The same command may work later.
package outage

import "errors"

// Err is what errors.Is finds in an outage.
var Err = errors.New("outage")

// Mark returns an error that reads and unwraps as err does, and that is also Err.
// It returns nil for nil.
func Mark(err error) error {
	if err == nil {
		return nil
	}
	return marked{err}
}

type marked struct{ error }

func (m marked) Unwrap() error { return m.error }

func (marked) Is(target error) bool { return target == Err }
