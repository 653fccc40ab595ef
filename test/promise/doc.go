// Package promise tests that "infra-lsp fix" never changes what a program deploys.
//
// The tests know the product only as its users do: they run the built binary on a program, run
// the program before and after under the real Pulumi runtime, and compare the requests that an
// engine would have received. The monitor that records them is in the folder monitor.
//
//	go test ./test/promise                            everything
//	go test ./test/promise -run Cases/provider/order  one case of testdata/promise
//
// A long run prints each program that fails, and cuts the first few down to what matters:
//
//	go test ./test/promise -run GeneratedPrograms -programs 100000 -seed 7 -timeout 0
//
// With -v it also counts what became of the calls, and -binary tests another build, such as a release.
package promise
