package eval

import "testing"

// LowerExportedTotal replaces that bound for one test, which would take too long to reach it.
func LowerExportedTotal(t *testing.T, steps int) {
	before := exportedTotal
	exportedTotal = steps
	t.Cleanup(func() { exportedTotal = before })
}
