package translator

// checkMetric accepts the two metrics that a plan's reported cost can stand for.
func (r *resolver) checkMetric(s *scanner) {
	direction, measure := s.name("minimize"), s.form(0)
	s.finish(`")"`)
	if len(measure.items) == 1 {
		measure = measure.items[0]
	}
	if !direction.is("minimize") || !measure.is(totalCost) && !measure.is("total-time") {
		r.fail(direction, "metrics other than minimizing total-cost or total-time are not supported; without the :metric, the same plans are valid")
	}
	if measure.is(totalCost) {
		r.function(measure, "function")
	}
}
