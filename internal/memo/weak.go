package memo

import (
	"runtime"
	"sync"
	"weak"
)

// Weak remembers a value for each object for as long as that object lives. A value must not refer to its object.
// The zero value is ready, and it is safe for concurrent use.
type Weak[K, V any] struct {
	values sync.Map // weak.Pointer[K] → V
}

// Get returns the value of an object. Several who ask at once may all call compute, and get the same result.
func (w *Weak[K, V]) Get(object *K, compute func(*K) V) V {
	key := weak.Make(object)
	found, ok := w.values.Load(key)
	if !ok {
		if found, ok = w.values.LoadOrStore(key, compute(object)); !ok {
			runtime.AddCleanup(object, w.values.Delete, any(key))
		}
	}
	return found.(V)
}
