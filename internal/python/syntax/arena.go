package syntax

import "sync"

// tokenBuffers spares each file from growing its own buffer, which costs more than a small tree.
var tokenBuffers = sync.Pool{New: func() any { return new([]token) }}

// releaseTokens returns a buffer to the pool, unless it is huge, without its hold on the source.
func releaseTokens(buffer *[]token, tokens []token) {
	if cap(tokens) <= 4096 {
		tokens = tokens[:cap(tokens)]
		for i := 0; i < len(tokens) && tokens[i] != (token{}); i++ {
			tokens[i] = token{}
		}
		*buffer = tokens[:0]
		tokenBuffers.Put(buffer)
	}
}

// arena allocates the common nodes, and lists of them, many at a time.
type arena struct {
	names      slab[Name]
	consts     slab[Const]
	strs       slab[Str]
	parts      slab[StrPart]
	attributes slab[Attribute]
	subscripts slab[Subscript]
	calls      slab[Call]
	args       slab[Arg]
	dicts      slab[Dict]
	items      slab[Item]
	seqs       slab[Seq]
	binaries   slab[Binary]
	params     slab[Param]
	exprStmts  slab[ExprStmt]
	assigns    slab[Assign]

	exprList  lists[Expr]
	stmtList  lists[Stmt]
	argList   lists[*Arg]
	itemList  lists[*Item]
	paramList lists[*Param]
}

// slab hands out pieces of blocks that grow with use, so that a small file stays small.
type slab[T any] struct {
	free []T
	size int
}

func (s *slab[T]) take(n int) []T {
	if n > len(s.free) {
		s.size = min(s.size+s.size/4+4, 128)
		s.free = make([]T, max(n, s.size))
	}
	taken := s.free[:n:n]
	s.free = s.free[n:]
	return taken
}

func (s *slab[T]) new() *T { return &s.take(1)[0] }

// lists collects lists that nest on one stack, and copies each out at its exact length.
type lists[T any] struct {
	stack []T
	store slab[T]
}

func (l *lists[T]) begin() (mark int) { return len(l.stack) }

func (l *lists[T]) add(v T) { l.stack = append(l.stack, v) }

func (l *lists[T]) end(mark int) []T {
	if mark == len(l.stack) {
		return nil
	}
	list := l.store.take(len(l.stack) - mark)
	copy(list, l.stack[mark:])
	l.stack = l.stack[:mark]
	return list
}
