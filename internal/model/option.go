package model

// Option is what is known of one option of a resource or an invoke.
type Option struct {
	Values []*Value // those that it can have, but for null
	// Unset and Unknown say that it can also be left out, or be anything.
	Unset, Unknown bool
}

// Option reads an option from v, which is the Options of a resource or an invoke and may be nil.
func (v *Value) Option(name string) (o Option) {
	o.Unset = v == nil
	for _, one := range v.Cases() {
		f := one.Field(name)
		o.Unknown = o.Unknown || one.Open || one.Kind != Null && (one.Kind != Object || one.Class == "")
		if o.Unset = o.Unset || f == nil || !f.Certain; f == nil {
			continue
		}
		for _, given := range f.Value.Cases() {
			if given.Kind == Null {
				o.Unset = true
			} else {
				o.Values = append(o.Values, given)
			}
		}
	}
	return o
}

// IsAbsent reports whether the option is never given.
func (o Option) IsAbsent() bool { return !o.Unknown && len(o.Values) == 0 }

// Resource returns the one resource that the option always is, or nil.
func (o Option) Resource() *Resource {
	if o.Unknown || o.Unset || len(o.Values) == 0 {
		return nil
	}
	for _, v := range o.Values {
		if v.Kind != Reference || v.Resource != o.Values[0].Resource {
			return nil
		}
	}
	return o.Values[0].Resource
}
