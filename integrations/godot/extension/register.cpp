// The entry point, which makes CoverRuntime a class of Godot's.
#include <deque>

#include "runtime.hpp"

namespace coverbake::godot {
namespace {

/// Runs a method. After bad input it reports the cause, and gives the empty value of the method's type.
Value run(const Method& method, Runtime& runtime, std::span<const Value> arguments) {
  const std::scoped_lock turn(runtime.mutex);
  ++runtime.callsUnderWay;
  Value result;
  try {
    result = method.run(runtime, arguments);
  } catch (const std::exception& error) {
    const std::string message = std::string(kClassName) + "." + method.name + "(): " + error.what() + ".";
    GODOT_FUNCTION(PrintError, print_error)(message.c_str(), method.name, kClassName, 0, 0);
    result = Value::construct(method.result);
  }
  --runtime.callsUnderWay;
  return result;
}

/// Godot calls this when it does not know the arguments' types. The method checks each as it reads it.
void callWithVariants(void* entry, GDExtensionClassInstancePtr self, const GDExtensionConstVariantPtr* given,
                      GDExtensionInt count, GDExtensionVariantPtr result, GDExtensionCallError* error) {
  const Method& method = *static_cast<const Method*>(entry);
  if (const auto expected = static_cast<std::int32_t>(method.parameters.size()); count != expected) {
    error->error =
        count < expected ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS : GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS;
    error->expected = expected;
    return;
  }
  std::vector<Value> arguments;
  for (const GDExtensionConstVariantPtr argument : std::span(given, method.parameters.size()))
    arguments.push_back(Value::copyOf(argument));
  run(method, *static_cast<Runtime*>(self), arguments).assignToVariant(result);
}

void callWithNatives(void* entry, GDExtensionClassInstancePtr self, const GDExtensionConstTypePtr* given,
                     GDExtensionTypePtr result) {
  const Method& method = *static_cast<const Method*>(entry);
  std::vector<Value> arguments;
  arguments.reserve(method.parameters.size());
  for (const Method::Parameter& parameter : method.parameters) arguments.emplace_back(parameter.type, *given++);
  const Value returned = run(method, *static_cast<Runtime*>(self), arguments);
  if (!returned.is(kVoid)) returned.assignToNative(result);
}

void registerMethod(const Method& method) {
  constexpr std::uint32_t kDefaultUsage = 6;  // Godot's PROPERTY_USAGE_DEFAULT.
  std::deque<StringName> names;
  String noHint("");
  const auto keep = [&](const char* name) { return names.emplace_back(name).native(); };
  const auto describe = [&](const char* name, Type type) {
    return GDExtensionPropertyInfo{type.id, keep(name), keep(""), 0, noHint.native(), kDefaultUsage};
  };
  GDExtensionPropertyInfo result = describe("", method.result);
  std::vector<GDExtensionPropertyInfo> parameters;
  parameters.reserve(method.parameters.size());
  for (const auto& [name, type] : method.parameters) parameters.push_back(describe(name, type));
  std::vector metadata(parameters.size(), GDEXTENSION_METHOD_ARGUMENT_METADATA_NONE);

  const GDExtensionClassMethodInfo info{.name = keep(method.name),
                                        .method_userdata = const_cast<Method*>(&method),
                                        .call_func = callWithVariants,
                                        .ptrcall_func = callWithNatives,
                                        .method_flags = GDEXTENSION_METHOD_FLAGS_DEFAULT,
                                        .has_return_value = method.result.id != kVoid.id,
                                        .return_value_info = &result,
                                        .argument_count = static_cast<std::uint32_t>(parameters.size()),
                                        .arguments_info = parameters.data(),
                                        .arguments_metadata = metadata.data()};
  GODOT_FUNCTION(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method)
  (engine.library, keep(kClassName), &info);
}

void notifyOfPostinitialize(GDExtensionObjectPtr object) {
  constexpr GDExtensionInt kSignatureHash = 4023243586;  // Of Object.notification, from `godot --dump-extension-api`.
  constexpr std::int64_t kNotification = 0;
  constexpr GDExtensionBool kReversed = 0;
  const std::array<GDExtensionConstTypePtr, 2> arguments{&kNotification, &kReversed};
  const auto notify = GODOT_FUNCTION(ClassdbGetMethodBind, classdb_get_method_bind)(
      StringName("Object").native(), StringName("notification").native(), kSignatureHash);
  GODOT_FUNCTION(ObjectMethodBindPtrcall, object_method_bind_ptrcall)(notify, object, arguments.data(), nullptr);
}

GDExtensionObjectPtr createInstance(void* /*user*/, GDExtensionBool shouldNotify) {
  const auto object =
      GODOT_FUNCTION(ClassdbConstructObject2, classdb_construct_object2)(StringName("RefCounted").native());
  GODOT_FUNCTION(ObjectSetInstance, object_set_instance)(object, StringName(kClassName).native(), new Runtime);
  if (shouldNotify != 0) notifyOfPostinitialize(object);
  return object;
}

void registerClass() {
  const GDExtensionClassCreationInfo5 info{.is_exposed = 1,
                                           .create_instance_func = createInstance,
                                           .free_instance_func = [](void* /*user*/, GDExtensionClassInstancePtr self) {
                                             delete static_cast<Runtime*>(self);
                                           }};
  GODOT_FUNCTION(ClassdbRegisterExtensionClass5, classdb_register_extension_class5)
  (engine.library, StringName(kClassName).native(), StringName("RefCounted").native(), &info);
  for (const Method& method : methods()) registerMethod(method);
}

void initialize(void* /*user*/, GDExtensionInitializationLevel level) {
  using GDExtensionInterfaceLoadHelp = GDExtensionsInterfaceEditorHelpLoadXmlFromUtf8Chars;
  if (level == GDEXTENSION_INITIALIZATION_SCENE) registerClass();
  if (level == GDEXTENSION_INITIALIZATION_EDITOR)
    if (const auto loadHelp = GODOT_FUNCTION(LoadHelp, editor_help_load_xml_from_utf8_chars))
      loadHelp(helpPage().c_str());
}

void deinitialize(void* /*user*/, GDExtensionInitializationLevel level) {
  if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
  Value::forgetNames();
  GODOT_FUNCTION(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class)
  (engine.library, StringName(kClassName).native());
}

}  // namespace
}  // namespace coverbake::godot

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

extern "C" EXPORTED GDExtensionBool coverbake_godot_init(GDExtensionInterfaceGetProcAddress find,
                                                         GDExtensionClassLibraryPtr library,
                                                         GDExtensionInitialization* initialization) {
  using namespace coverbake::godot;
  engine = {find, library};
  *initialization = {GDEXTENSION_INITIALIZATION_SCENE, nullptr, initialize, deinitialize};
  return 1;
}
