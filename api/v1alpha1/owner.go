package v1alpha1

// OwnerLabel is the label, and its value, that marks all that belongs to an app. A WebApp goes
// by its name, since a restore from backup gives it a new UID.
func OwnerLabel(app App) (key, value string) {
	if app.AppKind() == KindWebApp {
		return LabelWebApp, app.GetName()
	}
	return LabelPreviewUID, string(app.GetUID())
}
