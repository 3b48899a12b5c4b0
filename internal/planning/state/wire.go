package state

import "bfgp/pointers"

// Restore completes an instance that was decoded from JSON, which carries only
// its exported fields.
func Restore(decoded *pointers.Instance) *pointers.Instance {
	in := pointers.NewInstance(decoded.Domain, decoded.Name, decoded.Objects)
	in.Init, in.Goal, in.Metric, in.Network = decoded.Init, decoded.Goal, decoded.Metric, decoded.Network
	return in
}
