#include "param/command.h"

static void arg_clear(void *arg)
{
    g_free(((Arg *)arg)->text);
}

Command *command_new(const char *address)
{
    Command *command = g_atomic_rc_box_new0(Command);
    command->address = g_ascii_strdown(address, -1);
    command->args = g_array_new(false, false, sizeof(Arg));
    g_array_set_clear_func(command->args, arg_clear);
    return command;
}

Command *command_new_number(const char *address, double number)
{
    Command *command = command_new(address);
    command_add_number(command, number);
    return command;
}

Command *command_new_text(const char *address, const char *text)
{
    Command *command = command_new(address);
    command_add_text(command, text);
    return command;
}

Command *command_ref(Command *command)
{
    return g_atomic_rc_box_acquire(command);
}

static void command_clear(void *data)
{
    Command *command = data;
    g_free(command->address);
    g_array_unref(command->args);
    g_clear_pointer(&command->file, json_unref);
}

void command_unref(Command *command)
{
    g_atomic_rc_box_release_full(command, command_clear);
}

void command_add_number(Command *command, double number)
{
    g_array_append_vals(command->args, &(Arg){.number = number}, 1);
}

void command_add_text(Command *command, const char *text)
{
    g_array_append_vals(command->args, &(Arg){.text = g_strdup(text)}, 1);
}

static bool add_scalar(Command *command, const cJSON *node, GError **error)
{
    if (cJSON_IsString(node))
        command_add_text(command, node->valuestring);
    else if (cJSON_IsNumber(node))
        command_add_number(command, node->valuedouble);
    else if (cJSON_IsBool(node))
        command_add_number(command, cJSON_IsTrue(node));
    else
        return error_set(error, "expected a number, text, true, false, or a list of those");
    return true;
}

bool command_add_json(Command *command, const cJSON *node, GError **error)
{
    if (!cJSON_IsArray(node))
        return add_scalar(command, node, error);
    for (const cJSON *item = node->child; item; item = item->next) {
        if (!add_scalar(command, item, error))
            return false;
    }
    return true;
}

GPtrArray *commands_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)command_unref);
}
