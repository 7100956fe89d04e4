// Package random gives all five controllers random objects that their CRDs' schemas accept. None may cause a panic, a
// crash or a hot loop, keep a healthy object from settling, or refuse to be deleted.
//
// A seed decides every object and edit, though not the order in which the controllers see them:
//
//	go test ./test/random -seeds=7,8 -objects=30
//
// No controller is given an address that is not the suite's own: see confine_test.go.
package random
