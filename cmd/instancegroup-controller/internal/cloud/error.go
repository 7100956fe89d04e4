package cloud

import (
	"errors"
	"fmt"
)

// Error is a failed call. Its text is the same on every try, so it can go into a status.
type Error struct {
	// Operation is the IAM action, as in "iam:CreateRole".
	Operation string
	// Code is AWS's, and is empty if AWS did not answer.
	Code    string
	Message string
	Kind    ErrorKind
}

// ErrorKind says what to do about an error.
type ErrorKind int

// The kinds of error.
const (
	Failed ErrorKind = iota
	// Denied means that the controller's policy lacks the operation.
	Denied
	// NotYet means that AWS is busy with the resource, or that an earlier change has not spread. Waiting cures it.
	NotYet
)

func (e *Error) Error() string {
	if e.Code == "" {
		return fmt.Sprintf("%s failed: %s", e.Operation, e.Message)
	}
	return fmt.Sprintf("%s answered %s: %s", e.Operation, e.Code, e.Message)
}

// Is reports whether err is a failed call of that kind.
func Is(err error, kind ErrorKind) bool {
	failure, ok := errors.AsType[*Error](err)
	return ok && failure.Kind == kind
}
