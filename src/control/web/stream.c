#include "control/web/stream.h"

#include "control/osc_inbox.h"
#include "control/web/oscquery.h"
#include "param/coerce.h"

#include <string.h>

enum {
    MESSAGE_LIMIT = 65536,
    STALLED_BYTES = 65536, // with this much unsent nothing more is queued, so memory stays bounded
};

typedef struct {
    enum lws_write_protocol kind;
    size_t size;
    uint8_t bytes[]; // LWS_PRE for the frame's header, then the payload
} Outgoing;

struct Stream {
    Peer peer; // first, so that a Peer is its Stream
    Hub *hub;
    struct lws *wsi;
    GByteArray *incoming;
    GQueue outbox;
    size_t backlog;

    // Sets of addresses. Feedback sends a value as soon as it is listened to. But it cannot see a
    // LISTEN that is repeated, or that follows an IGNORE within one tick: those values are owed.
    GHashTable *listened, *just_ignored, *owed;
    bool is_owed_notice; // of PATH_CHANGED
    bool wants_picture;
    GBytes *last_picture;
};

static void post(Stream *stream, enum lws_write_protocol kind, const void *payload, size_t size)
{
    Outgoing *frame = g_malloc(sizeof *frame + LWS_PRE + size);
    frame->kind = kind;
    frame->size = size;
    memcpy(frame->bytes + LWS_PRE, payload, size);
    g_queue_push_tail(&stream->outbox, frame);
    stream->backlog += size;
    lws_callback_on_writable(stream->wsi);
}

static void post_text(Stream *stream, const char *text)
{
    post(stream, LWS_WRITE_TEXT, text, strlen(text));
}

static void post_bytes(Stream *stream, GBytes *bytes)
{
    post(stream, LWS_WRITE_BINARY, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static bool is_stalled(const Stream *stream)
{
    return stream->backlog >= STALLED_BYTES;
}

static Forms wants(Peer *peer, const Param *param)
{
    const Stream *stream = (Stream *)peer;
    return g_hash_table_contains(stream->listened, param->spec.address) ? FORM_PLAIN : FORM_NONE;
}

static bool send_change(Peer *peer, const Command *command)
{
    Stream *stream = (Stream *)peer;
    if (is_stalled(stream))
        return false;
    g_autoptr(GBytes) packet = oscquery_encode(stream->hub->mirror.registry, command);
    post_bytes(stream, packet);
    return true;
}

static GHashTable *address_set_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

Stream *stream_new(Hub *hub, struct lws *wsi, const char *sender)
{
    Stream *stream = g_new(Stream, 1);
    *stream = (Stream){
        .peer = {.name = g_strdup_printf("%s (web)", sender), .wants = wants, .send = send_change},
        .hub = hub,
        .wsi = wsi,
        .incoming = g_byte_array_new(),
        .listened = address_set_new(),
        .just_ignored = address_set_new(),
        .owed = address_set_new(),
    };
    hub_join(hub, &stream->peer);
    return stream;
}

void stream_free(Stream *stream)
{
    hub_leave(stream->hub, &stream->peer);
    g_free(stream->peer.name);
    g_byte_array_unref(stream->incoming);
    g_queue_clear_full(&stream->outbox, g_free);
    g_hash_table_unref(stream->listened);
    g_hash_table_unref(stream->just_ignored);
    g_hash_table_unref(stream->owed);
    g_bytes_unref(stream->last_picture);
    g_free(stream);
}

static void start_listening(Stream *stream, const char *address)
{
    const Param *param = registry_find(stream->hub->mirror.registry, address);
    if (!param || param->spec.flags & PARAM_ACTION)
        return;
    bool is_new = g_hash_table_add(stream->listened, g_strdup(address));
    if (!is_new || g_hash_table_contains(stream->just_ignored, address))
        g_hash_table_add(stream->owed, g_strdup(address));
}

static void stop_listening(Stream *stream, const char *address)
{
    if (g_hash_table_remove(stream->listened, address))
        g_hash_table_add(stream->just_ignored, g_strdup(address));
    g_hash_table_remove(stream->owed, address);
}

static void take_text(Stream *stream, const GByteArray *message)
{
    g_autoptr(cJSON) json = cJSON_ParseWithLength((const char *)message->data, message->len);
    const char *command = json_text_at(json, "COMMAND", "");
    g_autofree char *address = g_ascii_strdown(json_text_at(json, "DATA", ""), -1);
    if (g_str_equal(command, "LISTEN"))
        start_listening(stream, address);
    else if (g_str_equal(command, "IGNORE"))
        stop_listening(stream, address);
    else if (g_str_equal(command, "PREVIEW"))
        stream->wants_picture = true;
    else if (g_str_equal(command, "PING") && !is_stalled(stream))
        post_text(stream, "{\"COMMAND\":\"PONG\"}");
}

bool stream_receive(Stream *stream, const void *fragment, size_t size)
{
    GByteArray *message = stream->incoming;
    if (message->len + size > MESSAGE_LIMIT) {
        lws_close_reason(stream->wsi, LWS_CLOSE_STATUS_MESSAGE_TOO_LARGE, NULL, 0);
        return false;
    }
    if (size > 0)
        g_byte_array_append(message, fragment, size);
    if (!lws_is_final_fragment(stream->wsi) || message->len == 0)
        return true;
    if (lws_frame_is_binary(stream->wsi))
        osc_receive(stream->hub, &stream->peer, message->data, message->len);
    else
        take_text(stream, message);
    g_byte_array_set_size(message, 0);
    return true;
}

bool stream_write(Stream *stream)
{
    while (stream->outbox.length > 0 && !lws_send_pipe_choked(stream->wsi)) {
        g_autofree Outgoing *frame = g_queue_pop_head(&stream->outbox);
        stream->backlog -= frame->size;
        if (lws_write(stream->wsi, frame->bytes + LWS_PRE, frame->size, frame->kind) < 0)
            return false;
    }
    if (stream->outbox.length > 0)
        lws_callback_on_writable(stream->wsi);
    return true;
}

static gboolean is_gone(void *address, void *unused G_GNUC_UNUSED, void *registry)
{
    return !registry_find(registry, address);
}

// Returns whether the address is settled.
static gboolean pay_value(void *address, void *unused G_GNUC_UNUSED, void *self)
{
    Stream *stream = self;
    const Param *param = registry_find(stream->hub->mirror.registry, address);
    if (!param)
        return true;
    if (is_stalled(stream))
        return false;
    g_autoptr(Command) value = coerce_to_command(param, false);
    return send_change(&stream->peer, value);
}

// A client asks for each picture, so a slow one gets fewer and none of them is stale.
static void offer_picture(Stream *stream)
{
    const Desk *desk = &stream->hub->desk;
    GBytes *picture = desk->preview(desk->user);
    if (!picture || picture == stream->last_picture)
        return;
    g_bytes_unref(stream->last_picture);
    stream->last_picture = g_bytes_ref(picture);
    stream->wants_picture = false;
    post_bytes(stream, picture);
}

void stream_tick(Stream *stream)
{
    const Mirror *mirror = &stream->hub->mirror;
    g_hash_table_remove_all(stream->just_ignored);
    if (mirror->reshaped) {
        g_hash_table_foreach_remove(stream->listened, is_gone, mirror->registry);
        stream->is_owed_notice = true;
    }
    if (is_stalled(stream))
        return;
    if (stream->is_owed_notice)
        post_text(stream, "{\"COMMAND\":\"PATH_CHANGED\",\"DATA\":\"/\"}");
    stream->is_owed_notice = false;
    g_hash_table_foreach_remove(stream->owed, pay_value, stream);
    if (stream->wants_picture)
        offer_picture(stream);
}
