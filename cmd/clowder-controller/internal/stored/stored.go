// Package stored decodes objects as the API server holds them, so that one bad value cannot break the watch of all.
// Each type's Unreadable lists the paths of the values that were left out of its spec, and is never changed.
package stored

import (
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/quintet-io/quintet/api/clowder/v1alpha1"
	"github.com/quintet-io/quintet/internal/lenient"
)

// AddToScheme registers these types in place of the API's.
func AddToScheme(scheme *runtime.Scheme) error {
	lenient.Register[Environment](scheme, v1alpha1.GroupVersion.WithKind(v1alpha1.KindEnvironment))
	lenient.Register[App](scheme, v1alpha1.GroupVersion.WithKind(v1alpha1.KindApp))
	lenient.Register[AppRef](scheme, v1alpha1.GroupVersion.WithKind(v1alpha1.KindAppRef))
	lenient.Register[Invocation](scheme, v1alpha1.GroupVersion.WithKind(v1alpha1.KindInvocation))
	return nil
}

// EnvironmentList is a list of environments.
type EnvironmentList = lenient.List[Environment, *Environment]

// AppList is a list of apps.
type AppList = lenient.List[App, *App]

// AppRefList is a list of refs.
type AppRefList = lenient.List[AppRef, *AppRef]

// Environment is a ClowdEnvironment.
type Environment struct {
	v1alpha1.ClowdEnvironment
	Unreadable []string `json:"-"`
}

// UnmarshalJSON implements json.Unmarshaler.
func (o *Environment) UnmarshalJSON(data []byte) (err error) {
	o.ClowdEnvironment, o.Unreadable, err = lenient.Decode[v1alpha1.ClowdEnvironment](data)
	return err
}

// DeepCopyObject implements runtime.Object.
func (o *Environment) DeepCopyObject() runtime.Object {
	return &Environment{*o.DeepCopy(), o.Unreadable}
}

// App is a ClowdApp.
type App struct {
	v1alpha1.ClowdApp
	Unreadable []string `json:"-"`
}

// UnmarshalJSON implements json.Unmarshaler.
func (o *App) UnmarshalJSON(data []byte) (err error) {
	o.ClowdApp, o.Unreadable, err = lenient.Decode[v1alpha1.ClowdApp](data)
	return err
}

// DeepCopyObject implements runtime.Object.
func (o *App) DeepCopyObject() runtime.Object { return &App{*o.DeepCopy(), o.Unreadable} }

// AppRef is a ClowdAppRef.
type AppRef struct {
	v1alpha1.ClowdAppRef
	Unreadable []string `json:"-"`
}

// UnmarshalJSON implements json.Unmarshaler.
func (o *AppRef) UnmarshalJSON(data []byte) (err error) {
	o.ClowdAppRef, o.Unreadable, err = lenient.Decode[v1alpha1.ClowdAppRef](data)
	return err
}

// DeepCopyObject implements runtime.Object.
func (o *AppRef) DeepCopyObject() runtime.Object { return &AppRef{*o.DeepCopy(), o.Unreadable} }

// Invocation is a ClowdJobInvocation.
type Invocation struct {
	v1alpha1.ClowdJobInvocation
	Unreadable []string `json:"-"`
}

// UnmarshalJSON implements json.Unmarshaler.
func (o *Invocation) UnmarshalJSON(data []byte) (err error) {
	o.ClowdJobInvocation, o.Unreadable, err = lenient.Decode[v1alpha1.ClowdJobInvocation](data)
	return err
}

// DeepCopyObject implements runtime.Object.
func (o *Invocation) DeepCopyObject() runtime.Object { return &Invocation{*o.DeepCopy(), o.Unreadable} }
