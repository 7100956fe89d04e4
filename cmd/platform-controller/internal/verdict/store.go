package verdict

import (
	"errors"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/internal/status"
)

// Reasons for which there is no connection to a store.
const (
	ReasonSecretNotFound = "SecretNotFound"
	ReasonBadSettings    = "ErrorInitialisingWriter"
	ReasonStoreError     = "StateStoreError"
)

const (
	conditionVerified = "TLSVerified"
	reasonUnverified  = "VerificationSkipped"
	wordNotReady      = "NotReady"
)

// ConnectError says why there is no connection to a store.
type ConnectError struct {
	Reason string
	Err    error
}

func (e *ConnectError) Error() string { return e.Err.Error() }

// StoreHealth is what is known of a store.
type StoreHealth struct {
	Known bool
	Err   error
	// Unverified says that the server's certificate is taken on trust.
	Unverified bool
}

// Store reports on a state store.
func Store(
	store metav1.Object, stored v1alpha1.StateStoreStatus, health StoreHealth, now metav1.Time,
) status.Report[v1alpha1.StateStoreStatus] {
	var report status.Report[v1alpha1.StateStoreStatus]
	report.Status = v1alpha1.StateStoreStatus{Status: wordNotReady, ObservedGeneration: store.GetGeneration()}
	conditions := editor(store, stored.Conditions, now)
	switch {
	case health.Err != nil:
		reason := "ErrorValidatingPermissions"
		if cause, is := errors.AsType[*ConnectError](health.Err); is {
			reason = cause.Reason
		}
		conditions.Set(v1alpha1.ConditionReady, false, reason, health.Err.Error())
		report.Events = announce(stored.Conditions, conditions.List, v1alpha1.ConditionReady, wordNotReady, true)
	case health.Known:
		report.Status.Status = wordReady
		conditions.Set(v1alpha1.ConditionReady, true, "StateStoreReady", "The store can be read and written")
		report.Events = announce(stored.Conditions, conditions.List, v1alpha1.ConditionReady, wordReady, false)
	case stored.ObservedGeneration == store.GetGeneration():
		// What was found before a restart stands until the store has answered.
		return status.Report[v1alpha1.StateStoreStatus]{Status: stored}
	default:
		conditions.SetUnknown(v1alpha1.ConditionReady, "Checking", "Waiting for the store to answer")
		report.Patience = patience
	}

	if health.Unverified {
		conditions.Set(conditionVerified, false, reasonUnverified,
			"The server's certificate is not verified; set spec.insecure to false, and spec.caBundle if its authority is private")
		warning := announce(stored.Conditions, conditions.List, conditionVerified, reasonUnverified, true)
		report.Events = append(report.Events, warning...)
	} else {
		conditions.Remove(conditionVerified)
	}
	report.Status.Conditions = conditions.List
	return report
}
