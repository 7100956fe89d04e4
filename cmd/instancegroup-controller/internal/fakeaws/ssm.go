package fakeaws

import (
	"encoding/json"
	"net/http"
	"strings"
)

func (a *AWS) understandSSM(r *http.Request, body []byte) operation {
	var request struct{ Name string }
	op := operation{call: Call{Operation: strings.TrimPrefix(r.Header.Get("X-Amz-Target"), "AmazonSSM.")}}
	if json.Unmarshal(body, &request) != nil || op.call.Operation != "GetParameter" {
		return op
	}
	op.call.Resource = request.Name
	op.run = func() (markup, *refusal) {
		value, found := a.state.Parameters[request.Name]
		if !found {
			return "", bad("ParameterNotFound", "")
		}
		return encoded(map[string]map[string]string{"Parameter": {"Name": request.Name, "Type": "String", "Value": value}}), nil
	}
	return op
}
