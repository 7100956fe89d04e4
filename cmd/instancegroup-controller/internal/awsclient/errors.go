package awsclient

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/aws/smithy-go"

	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/cloud"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/metrics"
	"github.com/quintet-io/quintet/internal/cause"
)

// refusal is a kind of answer from AWS. Where one code has many meanings, the words tell them apart.
type refusal struct {
	codes []string
	words *regexp.Regexp
}

func coded(codes ...string) refusal { return refusal{codes: codes} }

func (r refusal) saying(pattern string) refusal {
	r.words = regexp.MustCompile("(?i)" + pattern)
	return r
}

func (r refusal) has(code, message string) bool {
	return slices.Contains(r.codes, code) && (r.words == nil || r.words.MatchString(message))
}

func (r refusal) is(err error) bool {
	failure, ok := errors.AsType[*cloud.Error](err)
	return ok && r.has(failure.Code, failure.Message)
}

// ignore returns nil in place of this refusal.
func (r refusal) ignore(err error) error {
	if r.is(err) {
		return nil
	}
	return err
}

// await marks this refusal as one that waiting cures.
func (r refusal) await(err error) error {
	if failure, ok := errors.AsType[*cloud.Error](err); ok && r.is(failure) {
		failure.Kind = cloud.NotYet
	}
	return err
}

var (
	denied = coded("AccessDenied", "AccessDeniedException", "UnauthorizedOperation")
	busy   = coded("ScalingActivityInProgress", "ResourceContention", "ResourceInUse", "ConcurrentModification",
		"ResourceInUseException")
	profileUnseen = coded("ValidationError", "InvalidParameterValue").
			saying(`Invalid IAM ?Instance ?Profile|no associated IAM Roles`)
	groupLeaving = coded("ValidationError").saying(`pending delete`)

	absentFromIAM     = coded("NoSuchEntity")
	absentFromEKS     = coded("ResourceNotFoundException")
	absentFromScaling = coded("ValidationError").saying(`not found|\bno (warm pool|lifecycle hook|managed instance) found`)
	absentTemplate    = coded("InvalidLaunchTemplateName.NotFoundException", "InvalidLaunchTemplateId.NotFound")
)

func translate(action metrics.Action, err error) *cloud.Error {
	failure := &cloud.Error{Operation: string(action)}
	answer, answered := errors.AsType[smithy.APIError](err)
	// The only operations within an operation are those that fetch credentials. Their codes say nothing of this one.
	_, nested := errors.AsType[*smithy.OperationError](err)
	switch {
	case nested && answered:
		failure.Message = "there are no credentials: " + answer.ErrorCode() + ": " + steady(answer.ErrorMessage())
	case nested:
		failure.Message = "there are no credentials: " + steady(cause.Of(err))
	case answered:
		failure.Code, failure.Message = answer.ErrorCode(), steady(answer.ErrorMessage())
	default:
		failure.Message = steady(cause.Of(err))
	}
	switch {
	case denied.is(failure):
		failure.Kind = cloud.Denied
	case busy.is(failure), profileUnseen.is(failure), groupLeaving.is(failure), errors.Is(err, errRateLimited):
		failure.Kind = cloud.NotYet
	}
	return failure
}

// bare takes off the SDK's wrapping, which names the operation again.
func bare(err error) error {
	if failure, ok := errors.AsType[*cloud.Error](err); ok {
		return failure
	}
	return err
}

const maxMessageBytes = 1000

// unsteady matches what differs from try to try, or may be secret.
var unsteady = []struct {
	pattern     *regexp.Regexp
	replacement string
}{
	{regexp.MustCompile(`(?s)(Encoded authorization failure message|The Canonical String for this request).*`), ""},
	{regexp.MustCompile(`(?i)[,;]? *\(?request ?id: *[\w-]+\)?`), ""},
	{regexp.MustCompile(`(?i)'[^']*'( at '[\w.]*userData')`), "'...'$1"},
	{regexp.MustCompile(`[A-Za-z0-9+/]{100,}=*`), "..."},
	{regexp.MustCompile(`(:assumed-role/[\w+=,.@-]+)/[\w+=,.@-]+`), "$1"},
	{regexp.MustCompile(`(^|[\s(:'"])[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b`), "$1..."},
	{regexp.MustCompile(`\d{4}-?\d\d-?\d\dT\d\d:?\d\d:?\d\d(\.\d+)?Z?`), "..."},
}

// steady makes AWS's words fit for a status.
func steady(message string) string {
	for _, part := range unsteady {
		message = part.pattern.ReplaceAllString(message, part.replacement)
	}
	message = strings.Join(strings.Fields(message), " ")
	if len(message) > maxMessageBytes {
		return strings.ToValidUTF8(message[:maxMessageBytes], "") + "..."
	}
	return message
}
