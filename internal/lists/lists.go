// Package lists has what package slices lacks.
package lists

import "slices"

// All reports whether list has elements and each passes the test.
func All[T any](list []T, test func(T) bool) bool {
	return len(list) > 0 && !slices.ContainsFunc(list, func(v T) bool { return !test(v) })
}
