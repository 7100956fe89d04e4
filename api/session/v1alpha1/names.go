package v1alpha1

// Names that clients use to find a session's pod and container.
const (
	// LabelName is on every object of every session, with the value Kind.
	LabelName = "app.kubernetes.io/name"
	// LabelInstance is on every object of a session, with the session's name as its value.
	LabelInstance = "app.kubernetes.io/instance"

	// AnnotationSessionUID is on the StatefulSet and the pod.
	AnnotationSessionUID = "renku.io/session_uid"
	// AnnotationRunID is on the StatefulSet and the pod during a run.
	AnnotationRunID = "renku.io/run_id"

	// SecretsFinalizer holds a deleted session until its adopted Secrets are gone.
	SecretsFinalizer = "amalthea.dev/secrets-finalizer" //nolint:gosec // A finalizer's name.

	// SessionContainer is the name of the user's container.
	SessionContainer = "amalthea-session"
)
