package fakeaws

import (
	"crypto/rand"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// operation is a request that has been understood.
type operation struct {
	call Call
	// token is the client's, and request is what a repeat of the token must match.
	token, request string
	run            func() (markup, *refusal)
}

// remembered is the answer that a client token got.
type remembered struct {
	request string
	answer  markup
}

// action answers a request in the query protocol.
type action func(*AWS, form) (markup, *refusal)

var actions = map[string]map[string]action{"autoscaling": scalingActions, "ec2": ec2Actions, "iam": iamActions}

// scope finds the service in a signature, since all share one endpoint.
var scope = regexp.MustCompile(`/([a-z0-9]+)/aws4_request`)

// statePath serves [AWS.Snapshot] as JSON, for tests in other modules.
const statePath = "/state"

func (a *AWS) serve(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path == statePath {
		_ = json.NewEncoder(w).Encode(a.Snapshot())
		return
	}
	signed := scope.FindStringSubmatch(r.Header.Get("Authorization"))
	body, err := io.ReadAll(io.LimitReader(r.Body, 1<<20))
	if signed == nil || err != nil {
		http.Error(w, "The request is unsigned or incomplete.", http.StatusForbidden)
		return
	}
	a.mu.Lock()
	op := a.understand(signed[1], r, body)
	answer, refused := a.perform(&op)
	a.calls = append(a.calls, op.call)
	hooks := slices.Clone(a.hooks)
	a.mu.Unlock()

	drop := false
	for _, hook := range hooks {
		drop = (*hook)(op.call) || drop
	}
	if drop {
		panic(http.ErrAbortHandler)
	}
	respond(w, op.call, answer, refused)
}

func (a *AWS) understand(service string, r *http.Request, body []byte) (op operation) {
	switch service {
	case "eks":
		op = a.understandEKS(r, body)
	case "ssm":
		op = a.understandSSM(r, body)
	default:
		op = a.understandQuery(service, body)
	}
	op.call.Service, op.request = service, r.URL.Path+string(body)
	op.call.Write = !slices.ContainsFunc([]string{"Describe", "Get", "List"}, func(verb string) bool {
		return strings.HasPrefix(op.call.Operation, verb)
	})
	return op
}

func (a *AWS) understandQuery(service string, body []byte) operation {
	values, _ := url.ParseQuery(string(body))
	f := form{values: values}
	op := operation{call: Call{Operation: f.text("Action"), Resource: resourceOf(f)}, token: f.text("ClientToken")}
	if template := a.state.templateWithID(op.call.Resource); template != nil {
		op.call.Resource = template.Name
	}
	op.call.Instances = f.texts("InstanceIds.member")
	if id := f.text("InstanceId"); id != "" {
		op.call.Instances = []string{id}
		if group, _ := a.state.instance(id); group != nil {
			op.call.Resource = group.Name
		}
	}
	if act := actions[service][op.call.Operation]; act != nil {
		op.run = func() (markup, *refusal) { return act(a, f) }
	}
	return op
}

func resourceOf(f form) string {
	for _, key := range []string{
		"AutoScalingGroupName", "AutoScalingGroupNames.member.1", "Tags.member.1.ResourceId", "LaunchConfigurationName",
		"LaunchConfigurationNames.member.1", "LaunchTemplateName", "LaunchTemplateName.1", "LaunchTemplateId",
		"InstanceProfileName", "RoleName", "InstanceType.1",
	} {
		if name := f.text(key); name != "" {
			return name
		}
	}
	return strings.Join(slices.Concat(f.pluck("Filters.member", "Values.member.1"), f.pluck("Filter", "Value.1")), " ")
}

func (a *AWS) perform(op *operation) (answer markup, refused *refusal) {
	defer func() {
		if refused != nil {
			op.call.Code = refused.code
		}
	}()
	if op.run == nil {
		return "", bad("InvalidAction", "The fake has no operation %s:%s.", op.call.Service, op.call.Operation)
	}
	if refused := a.obstruct(op.call); refused != nil {
		return "", refused
	}
	key := op.call.Operation + " " + op.token
	if earlier, found := a.tokens[key]; found {
		if earlier.request != op.request {
			return "", bad("IdempotentParameterMismatch", "The client token was used with other parameters.")
		}
		return earlier.answer, nil
	}
	if answer, refused = op.run(); refused == nil && op.call.Write {
		if op.token != "" {
			a.tokens[key] = remembered{op.request, answer}
		}
		a.advance()
	}
	return answer, refused
}

func respond(w http.ResponseWriter, call Call, answer markup, refused *refusal) {
	// A request's ID differs each time, which shows up a caller that puts it in a status.
	id := rand.Text()
	w.Header().Set("X-Amzn-Requestid", id)
	w.Header().Set("Content-Type", "text/xml")
	status, problem := http.StatusOK, markup("")
	if refused != nil {
		status = refused.status
		problem = element("Error", field("Type", "Sender"), field("Code", refused.code), field("Message", refused.message))
	}
	switch {
	case call.Service == "eks" || call.Service == "ssm":
		w.Header().Set("Content-Type", "application/json")
		if refused != nil {
			w.Header().Set("X-Amzn-Errortype", refused.code)
			answer = encoded(map[string]string{"__type": refused.code, "message": refused.message})
		}
	case call.Service == "ec2" && refused != nil:
		answer = element("Response", element("Errors", problem), field("RequestID", id))
	case call.Service == "ec2":
		answer = element(call.Operation+"Response", field("requestId", id), answer)
	case refused != nil:
		answer = element("ErrorResponse", problem, field("RequestId", id))
	default:
		answer = element(call.Operation+"Response", element(call.Operation+"Result", answer),
			element("ResponseMetadata", field("RequestId", id)))
	}
	w.WriteHeader(status)
	_, _ = io.WriteString(w, string(answer)) //nolint:gosec // It is escaped XML or JSON, and no browser reads it.
}

// encoded writes an object in JSON.
func encoded[T any](object T) markup {
	text, err := json.Marshal(object)
	if err != nil {
		panic(err)
	}
	return markup(text)
}
