package v1alpha1

// Labels that say what an object belongs to.
const (
	LabelPromiseName       = "kratix.io/promise-name"
	LabelPromiseVersion    = "kratix.io/promise-version"
	LabelReleaseName       = "kratix.io/promise-release-name"
	LabelLatestRevision    = "kratix.io/latest-revision"
	LabelResourceName      = "kratix.io/resource-name"
	LabelResourceNamespace = "kratix.io/resource-namespace"
	LabelWorkflowType      = "kratix.io/workflow-type"
	LabelWorkflowAction    = "kratix.io/workflow-action"
	LabelPipelineName      = "kratix.io/pipeline-name"
	LabelPipelineNamespace = "kratix.io/pipeline-namespace"
	LabelHash              = "kratix.io/hash"
	LabelWorkType          = "kratix.io/work-type"
	LabelWork              = "kratix.io/work"
	LabelWorkloadGroupID   = "kratix.io/workload-group-id"
	LabelTargetDestination = "kratix.io/targetDestinationName"
	LabelMisplaced         = "kratix.io/misplaced"
	LabelDryRun            = "kratix.io/dry-run"
)

// Labels that steer a workflow. Each acts only with the value "true".
const (
	LabelManualReconciliation = "kratix.io/manual-reconciliation"
	LabelReconcileResources   = "kratix.io/reconcile-resources"
	LabelRunFromStart         = "internal.workflows.kratix.io/run-from-start"
	LabelPaused               = "kratix.io/paused"
	LabelWorkflowSuspended    = "kratix.io/workflow-suspended"
)

// The values of LabelWorkType. The first two are also those of LabelWorkflowType.
const (
	TypePromise          = "promise"
	TypeResource         = "resource"
	TypeStaticDependency = "static-dependency"
)

// Annotations.
const (
	// AnnotationInterval, on a Promise or a revision, overrides the reconciliation interval.
	AnnotationInterval = "kratix.io/reconciliation-interval"
	// AnnotationKeepRequests, if "true" on a revision, keeps the requests that are pinned to it when it is deleted.
	AnnotationKeepRequests = "kratix.io/skip-resource-request-cleanup-on-delete"
	// AnnotationSkipDelete, if "true" on a request or a Promise, lets it be deleted without its delete pipelines.
	AnnotationSkipDelete = "quintet.io/skip-delete-workflow"
	// AnnotationRootSelector, on the Work of a promise workflow, holds the Selector of its root group as JSON, since
	// a group without files is left out.
	AnnotationRootSelector = "quintet.io/root-selector"
)

// Versions with a meaning of their own.
const (
	// VersionNotSet is the version of a Promise without LabelPromiseVersion.
	VersionNotSet = "not-set"
	// VersionLatest makes a binding follow the Promise's present version.
	VersionLatest = "latest"
)

// Finalizers.
const (
	FinalizerDeleteWorkflows = "kratix.io/delete-workflows"
	FinalizerWorks           = "kratix.io/work-cleanup"
	FinalizerJobs            = "kratix.io/workflows-cleanup"
	FinalizerBinding         = "kratix.io/resource-binding-cleanup"
	FinalizerRequests        = "kratix.io/resource-request-cleanup"
	FinalizerRevisions       = "kratix.io/revision-cleanup"
	FinalizerAccess          = "kratix.io/dynamic-controller-dependant-resources-cleanup"
	FinalizerDependencies    = "kratix.io/dependencies-cleanup"
	FinalizerCRD             = "kratix.io/api-crd-cleanup"
	FinalizerFiles           = "finalizers.workplacement.kratix.io/repo-cleanup"
	FinalizerIndex           = "finalizers.workplacement.kratix.io/kratix-dot-files-cleanup"
	FinalizerDestination     = "kratix.io/destination-cleanup"
	FinalizerPromise         = "kratix.io/promise-cleanup"
	FinalizerHealthRecord    = "kratix.io/health-record-cleanup"
)

// Types of condition.
const (
	ConditionReady                 = "Ready"
	ConditionReconciled            = "Reconciled"
	ConditionConfigureCompleted    = "ConfigureWorkflowCompleted"
	ConditionDeleteCompleted       = "DeleteWorkflowCompleted"
	ConditionWorksSucceeded        = "WorksSucceeded"
	ConditionAvailable             = "Available"
	ConditionPromiseAvailable      = "PromiseAvailable"
	ConditionRequirementsFulfilled = "RequirementsFulfilled"
	ConditionUpgradeSucceeded      = "UpgradeSucceeded"
	ConditionScheduleSucceeded     = "ScheduleSucceeded"
	ConditionWriteSucceeded        = "WriteSucceeded"
	ConditionInstalled             = "Installed"
	ConditionCompleted             = "Completed"
)

// Reasons of a Work's Ready condition that are not mere waiting.
const (
	ReasonMisplaced         = "Misplaced"
	ReasonPlacementsFailing = "WorkplacementsFailing"
)
