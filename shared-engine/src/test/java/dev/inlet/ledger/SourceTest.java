package dev.inlet.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SourceTest {
    private static final String RELEASED =
            "{\"format\":1,\"record\":{\"key\":\"a.csv\",\"object\":{\"key\":\"staging/d/t/a.csv\","
                    + "\"size\":3,\"modifiedAt\":\"2026-01-31T00:00:00Z\",\"tag\":\"t\"},\"content\":\"c\",\"staged\":true,"
                    + "\"options\":{},\"uploadedAt\":\"2026-01-31T00:00:00Z\"}}";

    @Test
    void aRecordWithoutAnOriginIsAPlainFileAndStaysSo() {
        Source source = RecordFormat.decode(RELEASED, Source.class, "a source");

        assertThat(source.isPlainFile()).isTrue();
        assertThat(source.size()).isEqualTo(3);
        assertThat(RecordFormat.encode(source)).endsWith(RELEASED.substring(RELEASED.indexOf("\"record\"")));
    }
}
