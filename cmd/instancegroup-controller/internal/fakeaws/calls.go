package fakeaws

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"golang.org/x/time/rate"
)

// Call is one request, whether or not it succeeded. Each of the SDK's retries is another.
type Call struct {
	// Service is autoscaling, ec2, eks, iam or ssm, and Operation is a name such as "CreateRole".
	Service, Operation string
	Write              bool
	// Resource is the name of the group, template, configuration, role, profile or parameter. In EKS it is
	// "cluster/name" or "cluster/principal", and for a search it is the filters' values.
	Resource string
	// Instances are those that the call names. Resource is then their group.
	Instances []string
	// Code is the error that was answered, if any.
	Code string
}

func (c Call) String() string {
	return strings.TrimSpace(strings.Join(slices.Concat(
		[]string{c.Service + ":" + c.Operation, c.Resource}, c.Instances, []string{c.Code}), " "))
}

// Names reports whether the text is part of the call's resource, or is one of its instances. Every call names "".
func (c Call) Names(text string) bool {
	return strings.Contains(c.Resource, text) || slices.Contains(c.Instances, text)
}

// Calls returns the calls so far that name a resource, as [Call.Names] has it, oldest first.
func (a *AWS) Calls(resource string) []Call {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(a.calls), func(c Call) bool { return !c.Names(resource) })
}

// Writes is Calls without the reads. It includes writes that were refused.
func (a *AWS) Writes(resource string) []Call {
	return slices.DeleteFunc(a.Calls(resource), func(c Call) bool { return !c.Write })
}

// AfterWrite calls a hook when a write has taken effect, before it is answered. If the hook says so, the connection is
// closed with no answer. The hook may block, and may call the fake.
func (a *AWS) AfterWrite(hook func(Call) (drop bool)) (remove func()) {
	return a.AfterCall(func(call Call) bool { return call.Write && call.Code == "" && hook(call) })
}

// AfterCall is AfterWrite for every call, reads and refusals too.
func (a *AWS) AfterCall(hook func(Call) (drop bool)) (remove func()) {
	return enlist(a, &a.hooks, &hook)
}

// Fault makes calls fail, with no effect.
type Fault struct {
	// Operation is a name such as "CreateRole", and Resource is matched by [Call.Names]. Either may be empty, for all.
	Operation, Resource string
	// Code defaults to ValidationError, and Status to 400, which the SDK does not retry.
	Code, Message string
	Status        int
	// Times is how many calls fail. At 0 all do.
	Times int

	refuse func(Call) *refusal
	used   int
}

// Fail applies a fault until it is lifted.
func (a *AWS) Fail(fault Fault) (lift func()) {
	fault.refuse = func(Call) *refusal {
		return &refusal{
			cmp.Or(fault.Status, http.StatusBadRequest), cmp.Or(fault.Code, "ValidationError"), cmp.Or(fault.Message, "It failed."),
		}
	}
	return enlist(a, &a.faults, &fault)
}

// Deny answers as if the caller's policy lacked the operation. The operation or the resource may be empty, for all.
// Denying TagRole or TagResource refuses a role or an access entry that is created with tags.
func (a *AWS) Deny(operation, resource string) (lift func()) {
	return enlist(a, &a.faults, &Fault{Operation: operation, Resource: resource, refuse: denied})
}

// Throttle answers with the service's code for too many calls.
func (a *AWS) Throttle(operation, resource string) (lift func()) {
	return enlist(a, &a.faults, &Fault{Operation: operation, Resource: resource, refuse: throttled})
}

func denied(call Call) *refusal {
	code := map[string]string{"ec2": "UnauthorizedOperation", "eks": "AccessDeniedException", "ssm": "AccessDeniedException"}
	return refuse(http.StatusForbidden, cmp.Or(code[call.Service], "AccessDenied"),
		"User: arn:aws:sts::%s:assumed-role/controller/session is not authorized to perform: %s:%s",
		Account, call.Service, call.Operation)
}

func throttled(call Call) *refusal {
	switch call.Service {
	case "ec2":
		return refuse(http.StatusServiceUnavailable, "RequestLimitExceeded", "Request limit exceeded.")
	case "eks":
		return refuse(http.StatusTooManyRequests, "ThrottlingException", "Rate exceeded")
	case "ssm":
		return bad("ThrottlingException", "Rate exceeded")
	default:
		return bad("Throttling", "Rate exceeded")
	}
}

func (a *AWS) fault(call Call) *refusal {
	for _, fault := range a.faults {
		matches := (fault.Operation == "" || fault.Operation == call.Operation) && call.Names(fault.Resource)
		if matches && (fault.Times == 0 || fault.used < fault.Times) {
			fault.used++
			return fault.refuse(call)
		}
	}
	return nil
}

// obstruct returns what keeps a call from its operation, if anything does.
func (a *AWS) obstruct(call Call) *refusal {
	if refused := a.fault(call); refused != nil || a.options.Rate == 0 {
		return refused
	}
	if a.buckets[call.Operation] == nil {
		a.buckets[call.Operation] = rate.NewLimiter(rate.Limit(a.options.Rate), max(a.options.Burst, 1))
	}
	if !a.buckets[call.Operation].Allow() {
		return throttled(call)
	}
	return nil
}
